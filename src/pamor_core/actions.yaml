# One entry an action. The phrases are model-written; docs/language.md says how a prompt is matched to them.

stand:
  travels: false
  needs_legs: false
  phrases: [stand, stand still, stand there, stand up straight, stay, stay put, stay still, stay where you are,
    hold still, keep still, be still, remain standing, rest, relax, at ease, idle, do nothing, wait, wait here,
    wait a moment, hold on, hang on a second, hold your position, hold your horses, stand by, take a break, take five,
    take a breather, settle down, calm down, stand at attention, stand in place, remain motionless, stay in one spot,
    go back to standing, return to a neutral pose, put your arms down, arms at your sides, plant your feet,
    stand your ground, stand like a statue, chill out, sit tight, come to rest, stand up, give it a rest, as you were]

walk:
  travels: true
  needs_legs: true
  phrases: [walk, walk forward, walk ahead, go forward, move forward, step forward, go straight, go straight ahead,
    forward, advance, proceed, onward, come here, come closer, come over here, come to me, approach, walk toward me,
    take a walk, go for a stroll, take a few steps, stroll, amble, saunter, stride, strut, trudge along, wander around,
    pace, head straight on, move ahead, move along, get moving, get going, keep walking, start walking,
    put one foot in front of the other, stretch your legs, lead the way, make your way forward, walk across the room,
    mosey on over, take a hike, plod along, head this way, press on, off you go]

walk backward:
  travels: true
  needs_legs: true
  phrases: [walk backward, walk backwards, walk back, go backward, go back, move back, move backward, step back,
    step backward, take a step back, take a few steps back, back up, back off, back away, back away slowly, backpedal,
    backtrack, reverse, go in reverse, walk in reverse, put it in reverse, retreat, beat a retreat, withdraw, fall back,
    stand back, get back, move away from me, step away, give me some space, give me room, keep your distance,
    you are too close, shuffle backward, edge backward, move to the rear, retrace your steps, backward, scoot back,
    get away from me, put some distance between us]

sidestep left:
  travels: true
  needs_legs: true
  phrases: [sidestep left, sidestep, side step, step left, step to the left, sidestep to the left, move left,
    move to your left, go left, walk left, shuffle left, shuffle to the left, slide left, slide to the left, scoot left,
    scoot over to the left, shift left, strafe left, sidle left, edge to the left, inch to the left, crab walk left,
    step sideways, walk sideways, move sideways to the left, move laterally to the left, take a step to your left,
    a bit to the left, dodge left, step aside, move aside, move over, make way, get out of the way, scoot over,
    budge up, let me pass, take a lateral step]

sidestep right:
  travels: true
  needs_legs: true
  phrases: [sidestep right, side step right, step right, step to the right, sidestep to the right, move right,
    move to your right, go right, walk right, shuffle right, shuffle to the right, slide right, slide to the right,
    scoot right, scoot over to the right, shift right, strafe right, sidle right, edge to the right, inch to the right,
    crab walk right, step sideways to the right, walk sideways to the right, move sideways to the right,
    move laterally to the right, take a step to your right, a bit to the right, dodge right, step aside to the right,
    move over to the right, make way to the right, drift to the right]

turn left:
  travels: true
  needs_legs: true
  phrases: [turn left, turn, turn around, turn to the left, turn to your left, rotate, rotate left, spin, spin around,
    spin left, pivot, pivot left, swivel left, face left, face to your left, face the other way, left face, about face,
    left turn, make a left, take a left, hang a left, veer left, bear left, wheel left, swing round to the left,
    turn counterclockwise, rotate anticlockwise, turn on the spot, turn in place, twirl, give us a twirl,
    do a one eighty, do a 360, make a u turn, change direction, turn ninety degrees left, yaw left,
    turn your back to me, orient yourself to the left, look to your left]

turn right:
  travels: true
  needs_legs: true
  phrases: [turn right, turn to the right, turn to your right, rotate right, rotate to the right, spin right,
    spin to the right, pivot right, pivot to the right, swivel right, face right, face to your right, right face,
    right turn, make a right, take a right, hang a right, veer right, bear right, wheel right, swing round to the right,
    turn clockwise, rotate clockwise, spin clockwise, turn around to the right, turn right on the spot,
    twirl to the right, turn ninety degrees right, yaw right, orient yourself to the right, look to your right,
    quarter turn to the right]

jog:
  travels: true
  needs_legs: true
  phrases: [jog, run, start running, go for a run, go for a jog, go jogging, jog forward, run forward, break into a run,
    break into a jog, trot, trot along, sprint, dash, make a dash for it, run for it, hurry, hurry up, pick up the pace,
    speed up, get a move on, step on it, hustle, rush over here, race ahead, run a lap, do some cardio,
    take a light run, run like the wind, leg it, scamper, scurry along, bolt, run along, jog on the spot, run in place,
    on the double, get your heart rate up, run a marathon, be a runner, lope]

march:
  travels: false
  needs_legs: true
  phrases: [march, march in place, march on the spot, march forward, forward march, quick march, start marching,
    march like a soldier, walk like a soldier, mark time, high knees, knees up, lift your knees, raise your knees high,
    step in place, step on the spot, walk in place, walk on the spot, left right left, left right left right,
    hup two three four, parade, parade step, go on parade, military step, do a military drill, goose step, stomp,
    stomp your feet, stamp your feet, high step, troop along, keep in step, step in time like an army,
    join the marching band, move in lockstep, drill like a cadet]

wave:
  travels: false
  needs_legs: false
  phrases: [wave, wave hello, wave goodbye, wave hi, wave your hand, wave at me, wave to the crowd, wave one hand,
    give a wave, give us a wave, say hello, say hi, say goodbye, say bye, hello, hi, hi there, hey, howdy, goodbye, bye,
    bye bye, see you later, so long, farewell, good morning, good night, greet, greet me, greet the visitors,
    welcome our guests, bid farewell, bid them adieu, see them off, give a friendly greeting, raise a hand in greeting,
    do a royal wave, waggle your hand, wave with your left hand, wave with your right hand, hail a taxi]

wave both arms:
  travels: false
  needs_legs: false
  phrases: [wave both arms, wave both hands, wave with both arms, wave with both hands, wave two hands, wave your arms,
    wave your hands, two handed wave, double wave, give a big wave with both arms, wave your arms overhead,
    wave your arms above your head, wave your hands in the air, swing both arms overhead, flail your arms,
    flap your arms, flag me down, flag down a car, flag down a helicopter, signal for help, signal for rescue,
    send a distress signal, signal with both arms, get their attention from far away, attract attention,
    wave like a castaway, signal a passing ship, use both hands to say hello, greet with both arms,
    say goodbye with both hands, semaphore, wave each arm, both arms waving]

clap:
  travels: false
  needs_legs: false
  phrases: [clap, clap your hands, start clapping, applaud, applause, give a round of applause, a round of applause,
    give them a hand, give her a big hand, a big hand for our speaker, put your hands together,
    bring your hands together, give it up for the band, let's hear it for them, ovation, give a standing ovation,
    slow clap, golf clap, clap along, clap to the beat, clap for me, applaud the performance, show your appreciation,
    bravo, well done, encore, smack your palms together, strike your hands together, hand clap,
    make some noise with your hands, congratulate the winner with applause, burst into applause]

bow:
  travels: false
  needs_legs: true
  phrases: [bow, take a bow, bow down, bow to me, bow to the audience, bow your head, give a deep bow, bow deeply,
    do a little bow, make a formal bow, bow like a butler, japanese bow, greet with a bow, bend at the waist,
    bend forward, bend over, lean forward, lean forward in respect, incline your body, lower your head,
    dip your upper body, show respect, pay your respects, pay homage, show reverence, show deference, curtsy,
    curtain call, take your curtain call, thank the audience, acknowledge the applause, bow to your sensei,
    greet the emperor, kowtow, stoop, hinge at the hips]

squat:
  travels: false
  needs_legs: true
  phrases: [squat, squat down, do a squat, do some squats, do ten squats, deep squat, air squats, half squat,
    bodyweight squats, crouch, crouch down, get into a crouch, bend your knees, bend at the knees, do knee bends,
    deep knee bend, get low, get down low, go down and up, lower yourself, lower your body, lower your hips,
    drop your hips, sink down, dip down, duck, duck down, hunker down, take cover, leg day, work your legs,
    work those glutes and quads, sit on an invisible chair, down on your haunches, plie, make yourself small]

punch:
  travels: false
  needs_legs: false
  phrases: [punch, throw a punch, throw some punches, punch forward, box, boxing, do some boxing, shadow box,
    shadowboxing, jab, throw a jab, jab and cross, one two punch, give it the old one two, left hook, right hook,
    uppercut, throw a haymaker, hit, hit the bag, hit the punching bag, strike with your fist, swing your fists,
    use your fists, put up your dukes, put your fists up, fight, fight like a boxer, spar, go a few rounds,
    knock him out, land a blow, take a swing, sock it to them, slug it, karate punch, be like rocky,
    float like a butterfly sting like a bee]

kick:
  travels: false
  needs_legs: true
  phrases: [kick, do a kick, throw a kick, kick forward, kick the ball, kick a football, kick the air, kick the door,
    front kick, high kick, low kick, karate kick, kung fu kick, roundhouse, give it a kick, give it the boot, boot it,
    boot the ball, punt, punt the ball, take a penalty, take a free kick, shoot at the goal, score a goal, play soccer,
    strike with your foot, hit it with your foot, swing your leg, swing your foot forward, thrust your leg out,
    lash out with your leg, snap your foot out, show me some taekwondo, kick with your left leg,
    kick with your right foot]

dance:
  travels: false
  needs_legs: true
  phrases: [dance, start dancing, do a dance, do a little dance, dance for me, dance to the music, let's dance,
    shall we dance, show me your moves, bust a move, boogie, get down and boogie, groove, get your groove on, get funky,
    get jiggy, cut a rug, hit the dance floor, shake it, shake your booty, shake a tail feather, move your hips,
    sway to the music, move to the beat, feel the rhythm, throw some shapes, do the robot, do the twist, do a jig,
    disco, salsa, tango, waltz, cha cha, hip hop, shimmy, jive, party, party time, rock out, trip the light fantastic,
    strut your stuff]

cheer:
  travels: false
  needs_legs: false
  phrases: [cheer, celebrate, celebrate the win, cheer for the team, cheer them on, give a cheer, three cheers, hooray,
    hurrah, hip hip hooray, yay, woohoo, we won, we did it, victory, victory pose, strike a winning pose,
    raise your arms in triumph, throw your arms up in victory, put your hands up, hands in the air, raise both arms,
    arms up, pump your fists, fist pump, punch the air, raise the roof, rejoice, exult, whoop it up, root for us,
    go team, be a cheerleader, act like a champion, act like you won the lottery, jump for joy, go wild like a fan,
    our team scored]

shrug:
  travels: false
  needs_legs: false
  phrases: [shrug, shrug your shoulders, give a shrug, shrug it off, raise your shoulders, lift your shoulders,
    hunch your shoulders up, shoulders up and palms out, turn your palms up, i don't know, dunno, no idea, no clue,
    not sure, who knows, who cares, beats me, search me, whatever, meh, oh well, so what, your guess is as good as mine,
    it is what it is, say you don't know, show that you have no idea, act like you don't care, act clueless,
    look unsure, show uncertainty, show indifference, gesture that you are not sure, plead ignorance, play dumb,
    i haven't the foggiest]

shake hands:
  travels: false
  needs_legs: false
  phrases: [shake hands, shake my hand, shake hands with me, handshake, give me a handshake, give a firm handshake,
    offer a handshake, offer your hand, extend your hand, hold out your hand, reach out your hand, stick out your hand,
    give me your hand, take my hand, grip my hand, clasp hands, put it there, put her there, shake on it, let's shake,
    seal the deal, it's a deal, we have a deal, close the deal, nice to meet you, pleased to meet you, how do you do,
    introduce yourself, greet me with a handshake, greet me like a businessman, press the flesh,
    shake the visitor's hand, make my acquaintance]

point:
  travels: false
  needs_legs: false
  phrases: [point, point forward, point ahead, point at it, point at me, point at that, point over there,
    point to the door, point at the screen, point your finger, point it out, point the way, point left, point right,
    show me the way, show me where, show me where it is, show which way to go, show me which one, indicate,
    indicate the direction, indicate the exit, gesture toward the door, motion toward the table, direct me,
    give directions, direct our attention to it, aim your finger at it, extend your index finger,
    stretch out your arm toward it, single someone out, pick someone out, over there, that way, look at that]

talk with gestures:
  travels: false
  needs_legs: false
  phrases: [talk with gestures, talk, speak, gesture, gesticulate, talk with your hands, speak with your hands,
    gesture while you talk, use your hands as you speak, move your hands while talking, make conversational gestures,
    use hand gestures, use body language, explain, explain something, explain it with your hands, describe something,
    give a speech, give a talk, give a presentation, give a lecture, present, present your idea, tell a story, narrate,
    chat, have a chat, have a conversation, make small talk, chew the fat, discuss, argue your case, make your point,
    address the audience, hold forth, preach, act like a professor, pretend you are talking, be a presenter,
    say a few words]

stretch:
  travels: false
  needs_legs: false
  phrases: [stretch, have a stretch, do some stretches, big stretch, morning stretch, stretch out, stretch your arms,
    stretch your back, stretch your body, stretch your muscles, stretch your arms overhead, stretch and yawn, yawn,
    reach up, reach up high, reach for the sky, reach for the stars, reach for the ceiling, extend your arms overhead,
    limber up, loosen up, warm up, warm up your muscles, cool down after the workout, loosen your shoulders,
    work out the kinks, ease your stiff muscles, get the stiffness out, lengthen your spine, make yourself tall,
    side bend, do some yoga, act like you just woke up, rise and shine, unwind your limbs]

salute:
  travels: false
  needs_legs: false
  phrases: [salute, give a salute, give me a salute, snap a salute, military salute, salute the flag,
    salute the captain, salute me, salute like a soldier, stand and salute, return the salute, hand to your brow,
    raise your hand to your forehead, touch your temple like a soldier, bring your hand to your cap, present arms,
    yes sir, sir yes sir, aye aye, aye aye captain, report for duty, reporting for duty, greet the general,
    greet your commanding officer, greet like a soldier, give a military greeting, honor the flag, honor the troops,
    pay military respects, officer on deck, acknowledge your superior officer, ten hut, tip your hat]
