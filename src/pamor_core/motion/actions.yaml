# One entry an action. The phrases are model-written; docs/language.md says how a prompt is matched to them.
# docs/training.md explains `corpus`: the clips, scripts and limits that the action is learned from.

stand:
  travels: false
  needs_legs: false
  corpus:
    limits: {tempo: 1.4, amplitude: 1.6, beat: 0.3}
    scripts:
      - seconds: 3.0
        pelvis: {0: [0, 0.02, 0, -0.015], 0.25: [0, 0.003, -0.006], 0.5: [0, -0.02, 0, 0.015], 0.75: [0, -0.003, -0.006]}
        waist: {0.1: [0.08, 0.02], 0.6: [-0.08, -0.02]}
        arms: {0.2: [0.17, 0.3, 0, 1.2], 0.7: [0.07, 0.32, 0, 1.08]}
        alternate: true
  phrases: [stand, stand still, stand there, stand up straight, stay, stay put, stay still, stay where you are,
    hold still, keep still, be still, remain standing, rest, relax, at ease, idle, do nothing, wait, wait here,
    wait a moment, hold on, hang on a second, hold your position, hold your horses, stand by, take a break, take five,
    take a breather, settle down, calm down, stand at attention, stand in place, remain motionless, stay in one spot,
    go back to standing, return to a neutral pose, put your arms down, arms at your sides, plant your feet,
    stand your ground, stand like a statue, chill out, chill, sit tight, come to rest, stand up, give it a rest,
    as you were, back to neutral, go back to your normal stance, that'll do, that will do, that's all, we are done,
    all done, you can rest now, time out, stand down, stand easy, stay right there, stay as you are, remain in place,
    remain stationary, hold that pose, hold steady, hang tight, park yourself, take it easy, simmer down, be a statue,
    just be there, stand upright, stand tall, stand quietly, stand around, resting position, default pose,
    reset your posture, lower your arms, catch your breath, stick around, one moment, give me a second,
    keep your feet where they are, cut it out, ease off, take a load off, cool your jets, keep your position,
    just hang out, you are finished, that's it for today, leave it there, call it a day, stay rooted to the spot,
    root yourself, hold the fort, stay like that, stay in your place, be stationary, quiet your body,
    give your legs a rest, have a rest, rest your arms, stand normally, stand and watch, sit this one out, look natural,
    hold tight]

walk:
  travels: true
  needs_legs: true
  corpus:
    gait: true
    period: [0.9, 1.6]
    cycle_length: 1.1
    heel_first: true
    weight_shift: 0.04
    trailing: 0.07
    seconds: 1.26
    arms: [0.1, 0.28, 0, 1.22]
    size: 0.8
    limits: {tempo: 1.17, amplitude: 1.5, stride: 1.52, vaults: true}
    clips:
      - {file: cmu/07_01.bvh.xz}
      - {file: accad/Male1_B3_Walk.bvh.xz}
      - {file: cmu/12_01.bvh.xz}
  phrases: [walk, walk forward, walk ahead, go forward, move forward, step forward, go straight, go straight ahead,
    forward, advance, proceed, onward, come here, come closer, come over here, come to me, approach, walk toward me,
    take a walk, go for a stroll, take a few steps, stroll, amble, saunter, stride, strut, trudge along, wander around,
    pace, head straight on, move ahead, move along, get moving, get going, keep walking, start walking,
    put one foot in front of the other, stretch your legs, lead the way, make your way forward, walk across the room,
    mosey on over, take a hike, plod along, head this way, press on, off you go, hit the road, step right up,
    come along, come on over, make your way over here, approach the table, come forward, come toward me, come my way,
    come and join us, get over here, head over there, walk over there, walk around, walk the line, go for a walk,
    go on foot, go for a ramble, take a stroll, take a step, take a step forward, take a few paces, move on, move out, move it along,
    carry on straight, continue forward, continue ahead, close the distance, be on your way, set off, sally forth, roam,
    meander, swagger, sashay, promenade, tiptoe forward, creep forward, shuffle forward, inch forward, edge closer,
    drag your feet, traipse, travel forward, put your best foot forward, make tracks, keep on trucking,
    hoof it over here, go for a constitutional, walk this way, take a wander, take a turn about the room,
    have a walk around, come with me, come to the front, move toward me, step toward me, step this way, step on up,
    head out, head forward, forge ahead, push on, get a few steps in, cover some ground, keep moving, let's go,
    off we go, pace the room, cross the room, use your legs and come here, take an amble]

walk backward:
  travels: true
  needs_legs: true
  corpus:
    gait: true
    period: [0.9, 1.7]
    cycle_length: 0.55
    weight_shift: 0.035
    arms: [0.05, 0.3, 0, 1.15]
    limits: {tempo: 1.14, amplitude: 1.5, stride: 1.28}
    clips:
      - {file: accad/Male1_B6_WalkBackwards.bvh.xz, seconds: 1.08}
      - {file: cmu/113_01.bvh.xz, seconds: 1.08}
  phrases: [walk backward, walk backwards, walk back, go backward, go back, move back, move backward, step back,
    step backward, take a step back, take a few steps back, back up, back off, back away, back away slowly, backpedal,
    backtrack, reverse, go in reverse, walk in reverse, put it in reverse, retreat, beat a retreat, withdraw, fall back,
    stand back, get back, move away from me, step away, give me some space, give me room, keep your distance,
    shuffle backward, edge backward, move to the rear, retrace your steps, backward, scoot back,
    get away from me, put some distance between us, back it up, back out, back yourself up, ease back, pull back,
    draw back, drop back, inch back, creep backward, pace backward, tread backward, head backward, move rearward,
    take two paces back, reverse out, reverse slowly, recoil, recede, shrink away, shy away, step away from me,
    move further away, go away, get further from me, increase the distance, make some room in front,
    give me personal space, walk the way you came while facing me, moonwalk, give ground, sound the retreat,
    back away from me, get out of my face, give me some breathing room, clear some space in front of you,
    take a step away, take a few paces to the rear, reverse course, throw it in reverse, go the other way facing me,
    move off backward, stand further back, keep back, stay back, slowly back out of the room, rewind your steps]

sidestep left:
  travels: true
  needs_legs: true
  corpus:
    gait: true
    limits: &side_limits {tempo: 1.13, amplitude: 1.7, stride: 1.25, yields: 0.8}
    scripts:
      - seconds: 0.92
        gait: {travel: [0, 0.29, 0], swing: 0.42, lift: 0.1, sway: 0.056}
        pelvis: [0, 0, -0.015]
        left_foot: [0, 0.04]
        right_foot: [0, 0.04]
        arms: {0.3: [0.0, 0.74, 0, 0.8], 0.8: [0.12, 0.45, 0, 1.1]}
  phrases: [sidestep left, sidestep, side step, step left, step to the left, sidestep to the left, move left,
    move to your left, go left, walk left, shuffle left, shuffle to the left, slide left, slide to the left, scoot left,
    scoot over to the left, shift left, strafe left, sidle left, edge to the left, inch to the left, crab walk left,
    step sideways, walk sideways, move sideways to the left, move laterally to the left, take a step to your left,
    a bit to the left, dodge left, step aside, move aside, move over, make way, get out of the way, scoot over,
    budge up, let me pass, take a lateral step, shimmy over to the left, scooch left, skooch over, nudge left,
    slip to the left, glide to the left, drift to the left, head left, step off to the left, step to one side,
    move to the side, shift to the side, shuffle sideways, side shuffle, go sideways, walk like a crab, stand aside,
    shove over, clear the path, two steps to the left, to the left, left a little, translate left,
    move over to the left side, step out of the way, shuffle over, slide over, shift over, make room for me to pass,
    one pace to the left, sideways to the left, scoot to the side, side step to port, grapevine left]

sidestep right:
  travels: true
  needs_legs: true
  corpus: {mirror_of: sidestep left}
  phrases: [sidestep right, side step right, step right, step to the right, sidestep to the right, move right,
    move to your right, go right, walk right, shuffle right, shuffle to the right, slide right, slide to the right,
    scoot right, scoot over to the right, shift right, strafe right, sidle right, edge to the right, inch to the right,
    crab walk right, step sideways to the right, walk sideways to the right, move sideways to the right,
    move laterally to the right, take a step to your right, a bit to the right, dodge right, step aside to the right,
    move over to the right, make way to the right, drift to the right, shimmy over to the right, scooch right,
    nudge right, slip to the right, glide to the right, head right, step off to the right, side shuffle right,
    stand aside to the right, budge to the right, two steps to the right, to the right, right a little, translate right,
    move over to the right side, one pace to the right, sideways to the right, side step to starboard, grapevine right,
    slide over to the right, shuffle over to the right]

turn left:
  travels: true
  needs_legs: true
  corpus:
    gait: true
    limits: *side_limits
    scripts:
      - seconds: 0.92
        gait: {travel: [0, 0, 0.75], swing: 0.39, lift: 0.07, sway: 0.035}
        waist: {0.2: [0.22], 0.7: [0.1]}
        arms: {0.3: [0.32, 0.35, 0, 1.1], 0.8: [-0.12, 0.35, 0, 0.85]}
        alternate: true
  phrases: [turn left, turn, turn around, turn to the left, turn to your left, rotate, rotate left, spin, spin around,
    spin left, pivot, pivot left, swivel left, face left, face to your left, face the other way, left face, about face,
    left turn, make a left, take a left, hang a left, veer left, bear left, wheel left, swing round to the left,
    turn counterclockwise, rotate anticlockwise, turn on the spot, turn in place, twirl, give us a twirl,
    do a one eighty, do a 360, make a u turn, change direction, turn ninety degrees left, yaw left,
    turn your back to me, orient yourself to the left, revolve, revolve to the left, whirl around,
    wheel around, swing around, circle round on the spot, go round in a circle, pirouette, rotate your body,
    rotate in place, hook a left, take the next left, steer left, swerve left, bank left, quarter turn, half turn,
    full turn, about turn, turn away, face away from me, look behind you, face the opposite direction, face the wall,
    change your heading, reorient to the left, hard to port, hang a louie, point your body to the left,
    angle yourself left, turn yourself around, spin on your heel, spin in a circle, swivel around, rotate on the spot,
    face the other direction, show me your back, twist round to the left, come about, do a spin, give us a spin,
    aim yourself left, eyes left]

turn right:
  travels: true
  needs_legs: true
  corpus: {mirror_of: turn left}
  phrases: [turn right, turn to the right, turn to your right, rotate right, rotate to the right, spin right,
    spin to the right, pivot right, pivot to the right, swivel right, face right, face to your right, right face,
    right turn, make a right, take a right, hang a right, veer right, bear right, wheel right, swing round to the right,
    turn clockwise, rotate clockwise, spin clockwise, turn around to the right, turn right on the spot,
    twirl to the right, turn ninety degrees right, yaw right, orient yourself to the right,
    quarter turn to the right, revolve to the right, whirl to the right, hook a right, take the next right, steer right,
    swerve right, bank right, rotate your body to the right, change your heading to the right, reorient to the right,
    hard to starboard, point your body to the right, angle yourself right, go round clockwise,
    spin on your heel to the right, swivel round to the right, twist round to the right, face toward your right side,
    aim yourself right, eyes right]

jog:
  travels: true
  needs_legs: true
  corpus:
    gait: true
    period: [0.55, 0.95]
    cycle_length: 0.8
    arms: [0.2, 0.32, -0.1, -0.1]
    limits: {tempo: 1.09, amplitude: 1.65, stride: 1.3, yields: 0.4}
    clips:
      - {file: cmu/35_17.bvh.xz}
      - {file: cmu/02_03.bvh.xz}
  phrases: [jog, run, start running, go for a run, go for a jog, go jogging, jog forward, run forward, break into a run,
    break into a jog, trot, trot along, sprint, dash, make a dash for it, run for it, hurry, hurry up, pick up the pace,
    speed up, get a move on, step on it, hustle, rush over here, race ahead, run a lap, do some cardio,
    take a light run, run like the wind, leg it, scamper, scurry along, bolt, run along,
    on the double, get your heart rate up, run a marathon, be a runner, lope, make haste, shake a leg, chop chop,
    hotfoot it, hightail it, get your skates on, double time, go faster, move faster, faster than a walk,
    move at a running pace, run as fast as you can, run around, run away, run for your life, run to catch the bus,
    take off running, hit the ground running, pound the pavement, hit the track, do a few laps, go for a morning run,
    light jog, canter, gallop, dart forward, zoom ahead, race me, race to the finish line, full speed ahead,
    put on some speed, flee, scram, move like you are late, take a lap, get a wiggle on, put a spring in your step,
    pick it up to a run, break into a trot, go at a trot, quicken your pace, pick up speed, get running, time for a run,
    take a jog around the block, run over here, run to me, come running, run like you are being chased,
    make a run for it, make a break for it, make it snappy, look lively, burn rubber, floor it, double quick,
    train for a race, warm up with a run, get some exercise running]

march:
  travels: false
  steps: true
  needs_legs: true
  corpus:
    gait: true
    limits: {tempo: 1.13, amplitude: 1.35, stride: 1.3, yields: 0.4}
    scripts:
      - seconds: 1.15
        gait: {swing: 0.45, lift: 0.2, reach: 0.06, sway: 0.045}
        pelvis: [0, 0, -0.008]
        arms: {0.22: [0.55, 0.3, 0, 0.85], 0.72: [-0.75, 0.24, 0, 0.35]}
        alternate: true
  phrases: [march, march in place, march on the spot, march forward, forward march, quick march, start marching,
    march like a soldier, walk like a soldier, mark time, high knees, knees up, lift your knees, raise your knees high,
    step in place, step on the spot, walk in place, walk on the spot, jog on the spot, run in place,
    left right left, left right left right,
    hup two three four, parade, parade step, go on parade, military step, do a military drill, goose step, stomp,
    stomp your feet, stamp your feet, high step, troop along, keep in step, step in time like an army,
    join the marching band, move in lockstep, drill like a cadet, tramp, tramp like a trooper, march on, march along,
    march to the drum, march in formation, march like a toy soldier, step like a drum major, step like a guard,
    walk like a palace guard, walk in military style, walk with high knees, bring your knees up one after the other,
    alternate lifting your knees, pump your knees, pick up your feet, tread in place, stamp on the spot,
    left right left march, hut two three four, fall in and step off, do the parade ground drill, keep cadence,
    changing of the guard, soldier walk, clomp around, stamp left and right in rhythm, step it out like a recruit,
    walk like you are in a parade, move like a soldier, parade around, troop the color, by the left quick march,
    get those knees up, knees to your chest, lift your legs high in turn, drill on the spot, boot camp drill,
    step to the drumbeat, stride like a sergeant, stomp around, one two one two]

wave:
  travels: false
  needs_legs: false
  mixes_takes: true
  corpus:
    feet: planted
    period: [0.7, 1.3]
    left_arm: []
    right_arm: [-0.35, 1.2, 1.2, 0.05]
    limits: {tempo: 1.55, amplitude: 1.42, yields: 0.1, right_arm: [-0.08, 0.3, 0, 0.3]}
    clips:
      - {file: rocketbox/f_wave_02.bvh.xz, between: [4.9, 6.5], seconds: 1.95, size: [0.7, 0.7, 0.7, 0.7, 0.5, 1.2, 0.7]}
      - {file: cmu/143_25.bvh.xz, between: [4.4, 6.2], other_side: true, seconds: 1.7, size: 0.9, sway: 0.8, waist: 2}
  phrases: [wave, wave hello, wave goodbye, wave hi, wave your hand, wave at me, wave to the crowd, wave one hand,
    give a wave, give us a wave, give the children a wave, say hello, say hi, say goodbye, say bye, hello, hi, hi there,
    hey, howdy, goodbye, bye, bye bye, see you later, so long, farewell, good morning, good night, greet, greet me,
    greet the visitors, welcome our guests, bid farewell, bid them adieu, see them off, give a friendly greeting,
    raise a hand in greeting, do a royal wave, waggle your hand, wave with your left hand, wave with your right hand,
    hail a taxi, hiya, heya, hello there, hello everyone, hey there, yo, greetings, good afternoon, good evening,
    morning, welcome, toodle oo, ta ta, cheerio, ciao, adios, au revoir, hola, bonjour, aloha, see ya, take care,
    catch you later, bon voyage, say hey, say howdy, say farewell, say good morning, tell them goodbye, send them off,
    wave back, wave them off, greet the audience, greet everyone, welcome them in, give a warm welcome, acknowledge me,
    move your hand from side to side, flutter your hand, raise your hand, gesture hello, give the dog a wave,
    give them a little wave, give a friendly hello, throw me a wave, send a wave my way, say hi to the camera,
    say hello to everyone, say your goodbyes, wish them goodbye, wish us good night, bid us welcome, greet the guests,
    greet the people passing by, wiggle your hand hello, wag your hand, let them know you see them,
    the guests are leaving, look who's here, nice to see you, see you tomorrow, later alligator, peace out, what's up]

wave both arms:
  travels: false
  needs_legs: false
  mixes_takes: true
  corpus:
    feet: planted
    period: [0.45, 0.8]
    arms: [-0.35, 1.6, 1.25, 0.4]
    size: 0.8
    limits: {tempo: 1.33, amplitude: 1.25, left_arm: &overhead [0.05, 0.1, 0, 0.25], right_arm: *overhead}
    clips:
      - {file: rocketbox/m_wave_02.bvh.xz, between: [3.1, 4.2], seconds: 1.15}
      - {file: rocketbox/m_wave_02.bvh.xz, between: [1.0, 2.0], seconds: 1.1}
  phrases: [wave both arms, wave both hands, wave with both arms, wave with both hands, wave two hands, wave your arms,
    wave your hands, two handed wave, double wave, give a big wave with both arms, wave your arms overhead,
    wave your arms above your head, wave your hands in the air, swing both arms overhead, flail your arms,
    flap your arms, flag me down, flag down a car, flag down a helicopter, signal for help, signal for rescue,
    send a distress signal, signal with both arms, get their attention from far away, attract attention,
    wave like a castaway, signal a passing ship, use both hands to say hello, greet with both arms,
    say goodbye with both hands, semaphore, wave each arm, both arms waving, wave like you are stranded on an island,
    wave for help, wave down the bus, wave your arms around, wave your arms about, wave with two arms,
    wave using both hands, two arm wave, big overhead wave, sway both arms from side to side,
    swing your arms back and forth above your head, flail about, windmill your arms, thrash your arms around,
    signal sos, mayday, signal the rescue plane, guide the plane in, hail the lifeboat,
    get noticed from across the field, catch my eye from a distance, make yourself seen from afar, get my attention,
    wave them down with both arms, flag someone down, flag down the driver, wave like you need rescuing,
    wave like a drowning man, wave to someone far away, wave with all you've got, use both your arms, both hands hello,
    swing both hands in the air, cross and uncross your arms overhead, wave your arms like windscreen wipers,
    direct the aircraft, alert the lifeguard]

clap:
  travels: false
  needs_legs: false
  mixes_takes: true
  corpus:
    feet: planted
    arms: [-0.6, 0.12, -0.44, -0.1, 0, 0, 0.66]
    limits: {tempo: 1.3, amplitude: 1.28, about_start: true, left_arm: &clap_higher [-0.25, 0, 0.07], right_arm: *clap_higher}
    clips:
      - {file: rocketbox/f_claphands_02.bvh.xz, between: [6.45, 7.1], seconds: 1.3, size: 0.75}
      - {file: rocketbox/f_claphands_02.bvh.xz, between: [10.65, 11.3], seconds: 1.15}
      - {file: rocketbox/m_claphands_01.bvh.xz, between: [3.3, 3.95], seconds: 1.2, size: 2}
  phrases: [clap, clap your hands, start clapping, applaud, applause, give a round of applause, a round of applause,
    give them a hand, give yourself a hand, give her a big hand, a big hand for our speaker, put your hands together,
    bring your hands together, give it up for the band, let's hear it for them, ovation, give a standing ovation,
    slow clap, golf clap, clap along, clap to the beat, clap for me, applaud the performance, show your appreciation,
    bravo, well done, encore, smack your palms together, strike your hands together, hand clap,
    make some noise with your hands, congratulate the winner with applause, burst into applause, give it up,
    give it up for the winner, give them a big hand, let's have a hand for the cast, hands together for our guest,
    clap it up, clap twice, clap in rhythm, clap them on, pat your hands together, slap your hands together,
    bang your hands together, beat your palms together, make a clapping sound, thunderous applause, polite applause,
    show your approval, show some appreciation for the performers, congratulate her, congratulations, good job,
    nice work, great show, kudos, give them props, that deserves a hand, bring the house down, give the team a hand,
    give him a hand for that, let's hear it, let's hear some applause, a warm hand for the singer, show them some love,
    show you liked the show, reward the performance, praise them with your hands, hit your hands together,
    bring your palms together again and again, clap like a seal, keep the beat with your hands,
    take part in the ovation, be a good audience, hats off to them]

bow:
  travels: false
  needs_legs: true
  mixes_takes: true
  corpus:
    feet: planted
    sway: [0.9, 0.2, 0.4, 0.2, 0.4, 0.2]
    waist: [0.4, 0.4, 0.6]
    # The performers sweep a hand across the belly, where the G1 has its thighs.
    arms: [0, 0.36, 0.1]
    size: [0.8, 0.1, 0.1, 0.7, 0.8, 0.8, 0.8]
    limits: {tempo: 1.55, amplitude: 1.12, about_start: true, lean: 0.12, yields: 0.8}
    scripts:
      - seconds: 2.6
        pelvis: {0: [], 0.38: &bow_hips [-0.075, 0, -0.02, 0, 0.5], 0.52: *bow_hips, 0.92: []}
        waist: {0: [], 0.38: [0, 0, 0.22], 0.52: [0, 0, 0.22], 0.92: []}
        arms: {0: [0.12, 0.3, 0, 1.15], 0.45: [-0.4, 0.3, 0, 1.3, 0.3]}
    clips:
      - {file: cmu/113_02.bvh.xz, between: [0.2, 3.4]}
      - {file: cmu/111_02.bvh.xz, between: [0.3, 3.3]}
  phrases: [bow, take a bow, bow down, bow to me, bow to the audience, bow your head, give a deep bow, bow deeply,
    do a little bow, make a formal bow, bow like a butler, japanese bow, greet with a bow, bend at the waist,
    bend forward, bend over, lean forward, lean forward in respect, incline your body, lower your head,
    dip your upper body, show respect, pay your respects, pay homage, show reverence, show deference, curtsy, curtsey,
    curtain call, take your curtain call, thank the audience, acknowledge the applause, bow to your sensei,
    greet the emperor, kowtow, hinge at the hips, make obeisance, japanese style greeting, greet me the japanese way,
    greet like a karate master, namaste, bow low, bow out, bow in thanks, bow before the king, your majesty,
    show respect to the queen, greet royalty, honor your master, bend from the waist, bend your torso forward,
    tilt your upper body forward, lower your upper body, fold forward, dip forward, dip your head, incline your head,
    give a courtly greeting, humble yourself, apologize formally, show your gratitude, accept the applause, genuflect,
    salaam, at your service, take a bow for the crowd, bow and scrape, bend in greeting, bend low before the king,
    bend in respect, lean over politely, show humility, show some respect, show your thanks like a performer,
    thank the crowd, greet the king, greet the queen, greet your sensei, greet like a samurai,
    greet us like a gentleman, the show is over, do a stage reverence, give a respectful nod of the body]

squat:
  travels: false
  needs_legs: true
  mixes_takes: true
  corpus:
    feet: planted
    sway: [0.9, 0.2, 0.43, 0.2, 0.8, 0.2]
    arms: [-0.3, 0.4, 0.2, 0.0]
    limits: {tempo: 1.42, amplitude: 1.1, about_start: true, lean: 0.12, yields: 0.6}
    clips:
      - {file: cmu/13_29.bvh.xz, between: [31.6, 34.5], seconds: 2.6}
      - {file: cmu/13_30.bvh.xz, between: [11.9, 14.1], seconds: 2.35}
      - {file: cmu/22_14.bvh.xz, between: [0.6, 3.0], seconds: 2.7, arms: [-0.2, 0.33, 0, 0.3]}
  phrases: [squat, squat down, do a squat, do some squats, do ten squats, deep squat, air squats, half squat,
    bodyweight squats, crouch, crouch down, get into a crouch, bend your knees, bend at the knees, do knee bends,
    deep knee bend, get low, get down low, go down and up, lower yourself, lower your body, lower your hips,
    drop your hips, sink down, dip down, duck, duck down, hunker down, take cover, leg day, work your legs,
    work those glutes and quads, sit on an invisible chair, down on your haunches, plie, make yourself small,
    drop it low, drop down low, go low, stay low, get closer to the ground, lower your center of gravity,
    lower your bottom, lower your rear, bend your legs, flex your knees, dip at the knees, bob up and down,
    down and up again, sit back on your heels, sit in the air, pretend to sit on a chair, chair pose, sumo squat,
    pop a squat, squat like a weightlifter, give me ten squats, do some leg exercises, train your thighs,
    feel the burn in your legs, huddle down, scrunch down, cower, duck for cover, watch your head, get down,
    go down low, get as low as you can, sink to the floor and rise, lower yourself toward the ground,
    drop down and come back up, bend down with your knees, do some knee dips, take a low stance, horse stance,
    catcher's stance, crouch like a frog, get down to a child's level, do a leg workout, pump out some squats,
    work your quads]

punch:
  travels: false
  strikes: true
  needs_legs: false
  mixes_takes: true
  corpus:
    feet: planted
    period: [0.7, 1.3]
    arms: [-0.45, 0.65, -0.25, -0.36, -0.1]
    size: [1, 0.8, 0.8, 1.15, 0.5, 1, 1]
    # The weight gathers on the punching side, and crosses to the other foot ahead of the fist.
    pelvis: {0.2: [0.013, -0.02, -0.033, 0, 0.05, -0.08], 0.47: [-0.013, -0.012, -0.017], 0.7: [0.013, 0.02, -0.033, 0, 0.05, 0.08],
      0.97: [-0.013, 0.012, -0.017]}
    limits: {tempo: 1.42, amplitude: 1.06, lean: 0.13, left_arm: &guard_wider [0.27, 0.16, 0.14], right_arm: *guard_wider}
    scripts:
      - seconds: 1.55
        arms: {0: &guard [-0.2, 0.3, -0.2, -0.8], 0.2: [-1.38, 0.3, 0, 1.3, 0.1], 0.42: *guard}
        alternate: true
        waist: {0: [], 0.2: [-0.35, 0, 0.06], 0.48: [], 0.7: [0.35, 0, 0.06]}
    clips:
      - {file: cmu/80_10.bvh.xz, between: [3, 7], seconds: 1.5}
      - {file: cmu/80_10.bvh.xz, between: [7, 11], seconds: 1.55}
  phrases: [punch, throw a punch, throw some punches, punch forward, box, boxing, do some boxing, shadow box,
    shadowboxing, jab, throw a jab, jab and cross, one two punch, give it the old one two, left hook, right hook,
    uppercut, throw a haymaker, hit, hit the bag, hit the punching bag, strike with your fist, swing your fists,
    use your fists, put up your dukes, put your fists up, fight, fight like a boxer, spar, go a few rounds,
    knock him out, land a blow, take a swing, sock it to them, slug it, karate punch, be like rocky,
    float like a butterfly sting like a bee, punch the air in front of you, punch it, throw hands, deck him,
    clobber him, whack it, smack it, thump it, wallop it, pummel the bag, work the heavy bag, hit me,
    hit me with your best shot, throw a hook, throw a cross, throw a combo, throw a fist, thrust your fist forward,
    let your fists fly, give him a knuckle sandwich, land a knockout, body blow, strike, strike out at your opponent,
    come out swinging, duke it out, square up, fisticuffs, brawl, get in the ring, be a boxer, show me how you box,
    fight like muhammad ali, show your boxing skills, attack, throw a straight right, throw a left, give him a right,
    knock his lights out, lay him out, floor him, beat him up, take a shot at me, take a jab, hit it hard, hit the pads,
    hit the target, give it a whack, give him a bop on the nose, show me your fists, show me your fighting moves,
    fists of fury, lash out with your fist, swing at him, fight me, go for the knockout, channel mike tyson,
    train like a prizefighter]

kick:
  travels: false
  strikes: true
  needs_legs: true
  corpus:
    mirror: true
    # The shift of weight suits one pace. Faster or slower, the standing foot creeps, so arousal mostly sets the height.
    limits: {tempo: 1.12, amplitude: 1.8, stride: 1.22, lean: 0.12}
    scripts:
      - seconds: 2.1
        pelvis: {0: [], 0.3: [0, 0.101, 0, -0.02], 0.48: [-0.015, 0.112, 0, -0.03, -0.1], 0.66: [0, 0.09, 0, -0.02]}
        right_foot: {0.3: [], 0.48: [0.42, 0, 0.38, 0, -0.65], 0.66: []}
        right_arm: {0.18: &loose [0.1, 0.35, 0, 1.1], 0.48: [0.5, 0.45, 0, 1.15], 0.82: *loose}
        left_arm: {0.18: *loose, 0.48: [-0.3, 0.4, 0, 1.15], 0.82: *loose}
  phrases: [kick, do a kick, throw a kick, kick forward, kick the ball, kick a football, kick the air, kick the door,
    front kick, high kick, low kick, karate kick, kung fu kick, roundhouse, give it a kick, give it the boot, boot it,
    boot the ball, punt, punt the ball, take a penalty, take a free kick, shoot at the goal, score a goal, play soccer,
    strike with your foot, hit it with your foot, swing your leg, swing your foot forward, thrust your leg out,
    lash out with your leg, snap your foot out, show me some taekwondo, kick with your left leg,
    kick with your right foot, hoof it up the pitch, kick it, kick out, kick high, side kick, snap kick, push kick,
    drop kick, goal kick, corner kick, martial arts kick, kick like a mule, kick like bruce lee, put the boot in,
    put your foot through it, strike the ball, volley the ball, pass the football, take a shot on goal,
    slam it into the net, bend it like beckham, be a footballer, use your foot, attack with your leg, leg strike,
    fling your leg forward, flick your foot forward, throw your leg up, boot the door open, give the ball a wallop,
    send it flying with your foot, shoot the ball into the net, take the penalty, blast the ball, toe the ball,
    give it some welly, give it a good boot, stick your leg out fast, shoot your leg out, extend your leg sharply,
    raise your leg and strike, leg up and out, show me some karate footwork, do the can can, kick like a ninja]

dance:
  travels: false
  needs_legs: true
  mixes_takes: true
  corpus:
    period: [1.6, 3.0]
    feet: planted
    limits: {tempo: 1.3, amplitude: 1.2, yields: 0.4}
    clips:
      - {file: g1moves/J_ShortDance14_Disco.csv.xz, fps: 60, seconds: 2.5, sway: 0.8, arms: [-0.36, 0.8, -0.3, 0.15, -0.2]}
      - {file: g1moves/B_DadDance.csv.xz, fps: 60, seconds: 2.9, sway: 0.4}
      - {file: g1moves/J_Dance7_Party.csv.xz, fps: 60, seconds: 2.7, sway: 0.35, arms: [-0.4, 0.95, -0.3, 0.15, -0.15]}
      - {file: g1moves/B_WiggleDance.csv.xz, fps: 60, seconds: 2.4}
  phrases: [dance, start dancing, do a dance, do a little dance, dance for me, dance to the music, let's dance,
    shall we dance, show me your moves, bust a move, boogie, get down and boogie, groove, get your groove on, get funky,
    get jiggy, cut a rug, hit the dance floor, shake it, shake your booty, shake a tail feather, move your hips,
    sway to the music, move to the beat, feel the rhythm, throw some shapes, do the robot, do the twist, do a jig,
    disco, salsa, tango, waltz, cha cha, hip hop, shimmy, jive, party, party time, get this party started, rock out,
    trip the light fantastic, strut your stuff, get groovy, get down to the music, bust some moves, break it down,
    boogie down, do the macarena, do the floss, do the hustle, do the cha cha slide, dance like nobody is watching,
    put on your dancing shoes, tear up the dance floor, show off your footwork, shake your hips, shake your body,
    shake what you've got, wiggle, wiggle your hips, twerk, bop, bop along, jam out, jam to this song,
    vibe to the music, feel the beat, move to the rhythm, let the music move you, drop the beat, freestyle,
    perform a routine, do some choreography, ballet, samba, rumba, foxtrot, charleston, tap dance, swing dance, rave,
    let loose, the dj is playing your song, get down with your bad self, shake your groove thing, shake your stuff,
    shake your money maker, cut some shapes, cut loose, move your body, move it move it, work it,
    show us what you've got, show me some steps, give us a boogie, have a boogie, get into the groove,
    get your freak on, hit the floor and groove, sway, sway your hips, swing your hips, step to the music,
    rock to the beat, do the moves from the video, do the chicken dance, do the two step, bhangra, flamenco,
    it's disco time, the music is playing]

cheer:
  travels: false
  needs_legs: false
  mixes_takes: true
  corpus:
    feet: planted
    arms: [-0.35, 1.45, 0.8, 0.15]
    waist: 0.6
    period: [1.2, 1.6]
    limits: {tempo: 1.35, amplitude: 1.2, lean: 0.12, beat: 0.3, left_arm: &wider [-0.14, 0.11, 0, 0.1], right_arm: *wider}
    clips:
      - {file: cmu/79_69.bvh.xz, between: [1.4, 3.5], seconds: 1.7, size: 0.9}
      - {file: cmu/79_69.bvh.xz, between: [9.7, 11.2], period: [0.9, 1.3], seconds: 1.75, size: 0.9}
  phrases: [cheer, celebrate, celebrate the win, cheer for the team, cheer them on, give a cheer, three cheers, hooray,
    hurrah, hip hip hooray, yay, woohoo, we won, we did it, victory, victory pose, strike a winning pose,
    raise your arms in triumph, throw your arms up in victory, put your hands up, hands in the air, raise both arms,
    arms up, pump your fists, fist pump, punch the air, raise the roof, rejoice, exult, whoop it up, root for us,
    go team, be a cheerleader, act like a champion, act like you won the lottery, jump for joy, go wild like a fan,
    our team scored, yippee, yahoo, whoop whoop, hurray, huzzah, hallelujah, goal, touchdown, we are the champions,
    we're number one, you won, you did it, success, celebration, celebrate a goal, do a victory celebration,
    raise your fists like a winner, throw your hands up, throw your hands in the air, lift your arms in celebration,
    arms aloft, hands up high, shout for joy, show your excitement, show your joy, show your support,
    show some team spirit, cheer me on, cheer up the crowd, hype up the crowd, get the crowd going, fire up the fans,
    egg them on, go crazy, triumph, be the winner, act like you won gold, we have won, we scored, score, yes we did it,
    go go go team, you can do it, get hyped, get pumped, get excited, be jubilant, show your delight,
    show how happy you are to win, celebrate good times, time to celebrate, punch the sky, fists in the air,
    arms in the air, lift the trophy, raise your arms high in joy, give a whoop, make some noise, be our biggest fan,
    encourage the runners, champion pose]

shrug:
  travels: false
  needs_legs: false
  mixes_takes: true
  corpus:
    feet: planted
    arms: [0.12, 0.28, 0.15, 0.8, -0.4]
    arms_alike: 0.6
    limits: {tempo: 1.42, amplitude: 1.15, about_start: true, left_arm: &palms_out [0.05, 0.12, 0.2], right_arm: *palms_out}
    # The G1 cannot raise its shoulders, so its elbows and wrists do more than the performers' did.
    clips:
      - {file: rocketbox/f_gestic_shrug_02.bvh.xz, between: [0.8, 3.2], seconds: 2.3, size: [0.5, 0.45, 0.9, 2.5, 2, 1, 1],
        right_arm: [0.18, 0.28, 0.15, 0.88, -0.4]}
      - {file: rocketbox/m_gestic_shrug_02.bvh.xz, between: [0.9, 2.7], seconds: 2.0, size: [0.5, 0.8, 0.8, 2, 0.9, 1, 1]}
  phrases: [shrug, shrug your shoulders, give a shrug, shrug it off, raise your shoulders, lift your shoulders,
    hunch your shoulders up, shoulders up and palms out, turn your palms up, i don't know, dunno, no idea, no clue,
    not sure, who knows, who cares, beats me, search me, whatever, meh, oh well, so what, your guess is as good as mine,
    it is what it is, say you don't know, show that you have no idea, act like you don't care, act clueless,
    look unsure, show uncertainty, show indifference, gesture that you are not sure, plead ignorance, play dumb,
    i haven't the foggiest, how should i know, i have no idea, i don't care, can't say, couldn't tell you,
    couldn't care less, not my problem, you've got me, beats the heck out of me, god knows, hard to say, either way,
    big deal, c'est la vie, what can you do about it, it's a mystery to me, i'm stumped, eh, shoulders up,
    bring your shoulders to your ears, hitch your shoulders, spread your hands helplessly, act like you have no clue,
    look baffled, look puzzled, express doubt, show you are undecided, be noncommittal, feign ignorance,
    make the who knows gesture, who can say, act indifferent, act unsure, look clueless, i'm not sure, i have no clue,
    haven't a clue, i wouldn't know, anyone's guess, your call, could be either, it doesn't matter, so be it,
    such is life, show you don't know, show that you are clueless, admit you don't know, do the i dunno thing,
    raise and drop your shoulders, shoulders up and down, throw up your palms, brush it off]

shake hands:
  travels: false
  needs_legs: false
  mixes_takes: true
  corpus:
    feet: planted
    period: [0.7, 1.0]
    sway: [1, 1, 1, 1, 1, 0.3]
    waist: [0.3, 0.8, 1.5]
    left_arm: []
    right_arm: [-0.75, 0.2, -0.05, 0.5]
    size: [0.95, 0.3, 0.3, 0.95, 1, 1, 1]
    limits: {tempo: 1.3, amplitude: 1.35, right_arm: [-0.16, 0.05, 0, 0.1]}
    clips:
      - {file: cmu/79_06.bvh.xz, between: [3.6, 5.1], seconds: 1.6}
      - {file: cmu/79_06.bvh.xz, between: [5.1, 6.7], seconds: 1.5}
  phrases: [shake hands, shake my hand, shake hands with me, handshake, give me a handshake, give a firm handshake,
    offer a handshake, offer your hand, extend your hand, hold out your hand, reach out your hand, stick out your hand,
    give me your hand, take my hand, grip my hand, clasp hands, put it there, put her there, shake on it, let's shake,
    seal the deal, it's a deal, we have a deal, close the deal, nice to meet you, pleased to meet you, how do you do,
    introduce yourself, greet me with a handshake, greet me like a businessman, press the flesh,
    shake the visitor's hand, make my acquaintance, pleasure to meet you, good to meet you, glad to meet you,
    lovely to meet you, extend a hand in greeting, offer me your hand, offer your right hand, put out your hand,
    hold your hand out to me, reach for my hand, grasp my hand, grab my hand, pump my hand, give me a shake, shake,
    gimme your paw, business greeting, greet the client formally, greet like a diplomat, greet the interviewer,
    meet my colleague, make it official, make a deal, deal, strike a bargain, seal our agreement, let's agree on it,
    call a truce, make peace, pleasure doing business with you, delighted to meet you, happy to meet you,
    great to meet you, give me some skin, offer a hand, hold out a hand in greeting, offer a hand to the guest,
    present your hand, stretch out your hand to greet me, greet me formally, greet me professionally,
    greet our new partner, congratulate me with a handshake, shake and make up, it's agreed, done deal,
    you've got a deal, clinch the deal, let's be friends, grip and grin, lock hands with me]

point:
  travels: false
  needs_legs: false
  corpus:
    mirror: true
    # Here and in the punch a straight arm stays level, with the hand on edge: raised and palm down, it is a fascist salute.
    limits: {tempo: 1.55, amplitude: 1.2, about_start: true, lean: 0.13, right_arm: [0.16, 0.2]}
    scripts:
      - seconds: 2.0
        right_arm: {0: &pointing [-1.42, 0.6, 0, 1.42, -0.2], 0.45: *pointing, 0.72: [-0.9, 0.45, 0, 0.3, 0.1, -0.2]}
        waist: {0: [0.22, 0, 0.06], 0.45: [0.22, 0, 0.06], 0.72: [0.04]}
        pelvis: {0: [0.012, 0, 0, 0, 0, 0.04], 0.45: [0.012, 0, 0, 0, 0, 0.04], 0.72: [-0.005, 0, -0.01]}
  phrases: [point, point forward, point ahead, point at it, point at me, point at that, point over there,
    point to the door, point at the screen, point your finger, point it out, point the way, point left, point right,
    show me the way, show me where, show me where it is, show which way to go, show me which one, indicate,
    indicate the direction, indicate the exit, gesture toward the door, motion toward the table, direct me,
    give directions, direct our attention to it, aim your finger at it, extend your index finger,
    stretch out your arm toward it, single someone out, pick someone out, over there, that way, look at that, point up,
    point to it, point over yonder, point at the map, point out the window, point me in the right direction,
    point toward the exit, show the way, show them the way out, show me the door, show us where to go,
    show me the direction, which way, which way is it, it's over there, this way, there it is, that one,
    gesture at it, gesture in that direction, signal which way to go, indicate the object,
    identify the culprit, finger the suspect, jab your finger at it, use your finger to show me,
    draw attention to the sign, guide our eyes to it, direct the visitors, be a signpost,
    call out the spot with your finger, gesture toward the stage, gesture toward it, motion to the exit,
    show me where to look, show me where to go, show where it is, show me the spot, mark the spot with your finger,
    stick out your finger, finger toward the target, aim at it, aim your arm that way, guide me to the door,
    direct my gaze, tell me which way with your hand, where is it show me, pick one, choose one with your finger,
    accuse him, it went that way]

talk with gestures:
  travels: false
  needs_legs: false
  mixes_takes: true
  corpus:
    period: [3.0, 4.0]
    feet: planted
    sway: 0.15
    waist: [0.6, 0.18, 0.6]
    arms: [-0.15, 0.33, 0.15, 0.15, -0.5]
    size: 0.65
    limits: {tempo: 1.38, amplitude: 1.12, beat: 0.2, yields: 0.9}
    clips:
      - {file: cmu/19_08.bvh.xz, between: [9.6, 14], seconds: 3.6}
      - {file: cmu/19_08.bvh.xz, between: [3.5, 7.6], seconds: 4.1, size: 0.6}
      - {file: cmu/19_08.bvh.xz, between: [13, 17.3], seconds: 3.7, size: 0.55}
      - {file: rocketbox/f_gestic_presentation_left_01.bvh.xz, between: [7.5, 14.5], seconds: 3.3, size: 1.5,
        arms: [-0.3, 0.33, 0.15, 0.05, -0.5]}
      - {file: cmu/18_08.bvh.xz, seconds: 3.5}
  phrases: [talk with gestures, talk, speak, gesture, gesticulate, talk with your hands, speak with your hands,
    gesture while you talk, use your hands as you speak, move your hands while talking, make conversational gestures,
    use hand gestures, use body language, explain, explain something, explain it with your hands, describe something,
    give a speech, give a talk, give a presentation, give a lecture, present, present your idea, tell a story, narrate,
    chat, have a chat, have a conversation, make small talk, chew the fat, discuss, argue your case, make your point,
    address the audience, hold forth, preach, act like a professor, pretend you are talking, be a presenter,
    say a few words, talk to me, talk to the audience, talk like an italian, speak to the crowd, speak with animation,
    speak expressively, chat away, chatter, converse, natter, shoot the breeze, chit chat, gossip, ramble on, rant,
    debate, lecture us, teach the class, give a sermon, give a ted talk, give a pitch, deliver a keynote,
    deliver a monologue, make an announcement, make a toast, orate, take the floor, host the show, tell us about it,
    tell me about your day, spin a yarn, illustrate with your hands, let your hands do the talking,
    emphasize your words, mime a conversation, act like a politician, act like a tour guide, gesture as if speaking,
    present the results, address the room, address the crowd, explain the plan, explain yourself,
    explain how it works with gestures, say something, speak up, speak your mind, make your case, get your point across,
    tell us a tale, be a storyteller, be animated as you speak, wave your hands as you talk,
    wave your hands around while explaining, gesture along with your words, keep the conversation going, have a chinwag,
    get on your soapbox, pitch your idea, brief the team, act like you are in a meeting]

stretch:
  travels: false
  needs_legs: false
  corpus:
    limits: {tempo: 1.45, amplitude: 1.1, left_arm: *wider, right_arm: *wider}
    scripts:
      - seconds: 3.8
        arms: {0.05: [-2.7, 0.8, 0, 1.2, 1.0, 0, -0.3], 0.3: [-2.7, 0.65, 0, 1.0, 1.2, 0, -0.4], 0.8: [-2.55, 1.05, 0, 1.3, 0.8]}
        alternate: true
        waist: {0.3: [0, 0.28, -0.02], 0.8: [0, -0.28, -0.02]}
        pelvis: {0.3: [0, 0.035, 0, 0.05], 0.8: [0, -0.035, 0, -0.05]}
  phrases: [stretch, have a stretch, do some stretches, big stretch, morning stretch, stretch out, stretch your arms,
    stretch your back, stretch your body, stretch your muscles, stretch your arms overhead, stretch and yawn, yawn,
    reach up, reach up high, reach for the sky, reach for the stars, reach for the ceiling, extend your arms overhead,
    limber up, loosen up, warm up, warm up your muscles, cool down after the workout, loosen your shoulders,
    work out the kinks, ease your stiff muscles, get the stiffness out, lengthen your spine, make yourself tall,
    side bend, do some yoga, act like you just woke up, rise and shine, unwind your limbs, stretch it out,
    stretch yourself, stretch up tall, stretch your limbs, stretch like a cat, stretch to the side,
    take a stretch break, do your warm up, warm up before the game, do some flexibility exercises, limber your muscles,
    loosen your limbs, loosen those joints, shake off the stiffness, release the tension in your back,
    relieve your aching back, get the knots out, crack your back, arch your back, elongate your body, extend your limbs,
    spread your arms wide, open up your chest, reach as high as you can, reach overhead, touch the sky,
    touch the ceiling, wake up your muscles, wake up, you look stiff, sun salutation, wake up like it's morning,
    reach to the heavens, have a big stretch, give yourself a stretch, stretch those arms, get the blood flowing,
    get limber, get loose, shake out your limbs, loosen your body, unkink your back, ease the tension in your shoulders,
    wake your body up, greet the morning, like you just got out of bed, arms up and lengthen, extend yourself fully,
    pull your arms up and back, prepare your muscles for exercise, do a cool down]

salute:
  travels: false
  needs_legs: false
  corpus:
    limits: {tempo: 1.5, amplitude: 1.0, right_arm: [], left_arm: [0.12, 0.2, 0.3, 0.1, -0.3]}
    scripts:
      - seconds: 2.9
        right_arm: {0: &half_raised [-0.1, 0.45, 0.3, 0.55], 0.25: &at_brow [-0.55, 1.5, 0.9, -0.73, -0.5, 0, -0.45], 0.75: *at_brow}
        left_arm: {0: [0.05, 0.36, 0, 1.05], 0.25: [0.14, 0.3, 0, 1.35], 0.75: [0.14, 0.3, 0, 1.35]}
        waist: {0: [0, 0, 0.06], 0.25: [0, 0, -0.03], 0.75: [0, 0, -0.03]}
        pelvis: {0: [0, 0, -0.02], 0.25: [0, 0, 0.003], 0.75: [0, 0, 0.003]}
  phrases: [salute, give a salute, give me a salute, snap a salute, military salute, salute the flag,
    salute the captain, salute me, salute like a soldier, stand and salute, return the salute, hand to your brow,
    raise your hand to your forehead, touch your temple like a soldier, bring your hand to your cap, present arms,
    yes sir, sir yes sir, aye aye, aye aye captain, report for duty, reporting for duty, greet the general,
    greet your commanding officer, greet like a soldier, give a military greeting, honor the flag, honor the troops,
    pay military respects, officer on deck, acknowledge your superior officer, ten hut, tip your hat, throw up a salute,
    crisp salute, naval salute, scout salute, attention, come to attention, snap to attention, atten hut, yes ma'am,
    yes captain, yes commander, roger that sir, at your command, hail the chief, greet the sergeant, greet the admiral,
    show respect to the officer, show respect like a soldier, honor the veterans, honor the fallen, render honors,
    respect the national anthem, the general is here, do what soldiers do to greet, army greeting,
    hand to your forehead, fingers to your brow, touch your cap, doff your cap, acknowledge the order,
    give the officer his due, greet me army style, greet your superior, show military respect,
    show the flag some respect, pay tribute to the soldiers, honor guard, acknowledge the commander,
    report to the captain, at your orders, orders received, yes general, aye sir, hand to your temple,
    snap your hand to your brow, oh captain my captain]
