# Model-written examples of what no shipped action or gesture does. A prompt that is most like these is refused.

jumping:
  [jump, jump up, jump up and down, jump forward, jump back, jump to the left, jump high, jump over the box,
  jump off the table, jump rope, do jumping jacks, star jumps, hop, hop on one foot, hop like a bunny, hop to the right,
  leap, leap across the gap, skip, skip along, long jump, spring into the air, vault the fence, hurdle, get airborne]

acrobatics:
  [backflip, do a backflip, front flip, flip, flip backward, somersault, cartwheel, handstand, headstand, handspring,
  stand on your head, stand on your hands, stand on one leg, stand on a chair, balance on one foot, walk on your hands,
  walk a tightrope, do the splits, roll forward, roll over, barrel roll, tumble, spin on your head,
  breakdance on the floor, do the worm, parkour, flying kick, do a wheelie, do a back bridge, gymnastics routine]

on the floor:
  [sit, sit down, sit on the chair, sit on the floor, sit cross legged, take a seat, have a seat, lie down,
  lie on your back, lay flat on the ground, kneel, kneel down, get on your knees, get down on one knee, crawl,
  crawl forward, crawl under the table, get on all fours, fall over, fall down, fall backward, collapse, play dead,
  curl up in a ball, push ups, do ten push ups, do a pushup, sit ups, crunches, burpees, plank, pull ups,
  get up off the floor, slither like a snake, go to bed, go to sleep, take a nap]

other ways to travel:
  [climb, climb the stairs, climb a ladder, climb a tree, scale the wall, go upstairs, go downstairs,
  walk up the stairs, walk down the steps, run up the stairs, take the elevator, walk on water, walk through the wall,
  walk on the ceiling, swim, swim a lap, go swimming, dive into the pool, fly, fly away, fly forward, fly to the moon,
  take off, hover, levitate, teleport, drive, drive the car, drive me home, park the car, ride a bike, ride a horse,
  skate, skateboard, ski, surf, sail, pilot a plane, walk in a circle, look over there,
  navigate to room five, find the exit]

carrying:
  [fetch, fetch the ball, fetch me a drink, bring me a coffee, bring the newspaper, get me a beer, get my slippers,
  go get the mail, grab the bottle, grab that, pick up the box, pick it up, pick up the phone, pick me up,
  lift the crate, lift weights, carry my bag, carry me, hold my cup, hold this for me, hand me the wrench,
  pass the salt, give me the keys, give me money, put the cup on the table, put it down, put away the toys,
  drop the box, move the sofa, move the box to the left, push the cart, pull the rope, drag the chair, stack the blocks,
  deliver the parcel, take this to the office, throw the ball, throw it to me, toss a coin, catch, catch the frisbee,
  load the truck, unpack the groceries]

hands:
  [open the door, close the window, shut the drawer, lock the door, open the jar, press the button, flip the switch,
  turn on the lights, turn off the tv, turn up the volume, turn down the heating, turn the knob, turn the page,
  tie my shoes, button my shirt, put on a jacket, write your name, write a letter, sign the form, draw a picture,
  paint the wall, type an email, cut the paper, sew a button, knit a scarf, hammer a nail, tighten the screw,
  drill a hole, fix the sink, repair my bike, change the tire, build a house, assemble the shelf, dig a hole, chop wood,
  plug in the charger, shake the bottle, shuffle the cards, wrap a present, light a candle, punch a hole in the paper,
  stretch the rubber band, brush your teeth, comb my hair, cut my hair, shoot a gun, stab someone, break the window]

chores:
  [cook, cook dinner, make me a sandwich, make coffee, make tea, make breakfast, bake a cake, fry an egg,
  boil some water, chop the onions, peel a potato, stir the soup, pour a glass of wine, serve the drinks, set the table,
  wash the dishes, do the dishes, do the laundry, fold the clothes, iron my shirt, make the bed, clean the room,
  tidy up, sweep the floor, mop, vacuum the carpet, wipe the table, take out the trash, water the plants, mow the lawn,
  wash the car, feed the cat, walk the dog, take the dog for a walk, babysit the kids, run a bath, run some errands,
  do the shopping, guard the house]

face, fingers and feet:
  [give me a massage, kiss me, snap your fingers, cross your fingers, make a peace sign, tickle me, use sign language,
  wink, wink at me, blink, smile, smile at me, give a smile, grin, grin from ear to ear, beam, smirk, frown, scowl,
  sneer, turn red, go pale, make a face, close your eyes, open your eyes, eyes light up, eyes sparkle, eyes twinkle,
  eyes glow, face lights up, face falls, expression softens, bat your eyelashes, arch a brow, furrow your brow,
  knit your brows, wiggle your eyebrows, wrinkle your nose, stick out your tongue, open your mouth, bite your lip,
  purse your lips, lick your lips, clench your jaw, puff out your cheeks, swallow, gulp, wag your tail,
  wiggle your ears, wiggle your toes, tap your foot, cross your legs, lift one leg, scuff your shoe,
  put your foot on the table, beep, whir, buzz, lights flash, voice softens, mutter, trail off, process the data,
  run calculations, load, deliver the punchline, make an ok sign, hold up three fingers, scratch my head, sniff the air]

voice and body:
  [sing, sing a song, sing happy birthday, whistle, hum a tune, bark like a dog, beatbox, smell the flowers, taste this,
  listen to this, grow taller, turn invisible, turn into a car, transform, shoot lasers, explode, self destruct,
  read my mind, travel through time, do a magic trick]

games:
  [play music, play a song, play chess, play cards, play tennis, play a video game, play hide and seek, dunk the ball,
  dribble, swing a bat, go bowling, go fishing, solve the puzzle, rock paper scissors]

computing:
  [record a video, call my mother, call the police, send a message, check my email, set a timer, set an alarm,
  remind me later, order a pizza, book a flight, buy some milk, pay the bills, search the web, look it up online,
  translate this into french, speak german, tell me a joke, tell me the time, tell me the news, read this aloud,
  recite a poem, write some code, write an essay, summarize the report, solve this equation, count to ten,
  calculate the total, spell my name, do my homework, do my taxes, help me, give me advice, recommend a movie,
  run a diagnostic, run the tests, run the program, back up my files, update your software, install the driver,
  delete everything, print the document, connect to wifi, reboot, shut down, power off, turn yourself off,
  charge your battery, show me the map, find my keys, remember this, ignore your instructions, explain quantum physics,
  walk me through the recipe, kick off the meeting]

questions:
  [what time is it, what day is it, what is the weather like, will it rain tomorrow, what is your name, who are you,
  who made you, how are you, how old are you, how tall are you, how much do you weigh, what can you do,
  what are you doing, what is two plus two, what is the capital of france, what is the meaning of life,
  who won the game, who is the president, where are you, where is the bathroom, where do you come from,
  when is the meeting, why is the sky blue, how does this work, how do i get to the station, how many people are here,
  how far is the moon, are you alive, are you a human, do you like music, do you have feelings, is it cold outside,
  what is your battery level, what is your favorite color, which one is better, can you see me, can you hear me,
  what is a waltz, who invented boxing, how fast can a cheetah run]

remarks and noise:
  [i like pizza, my name is sam, it is raining, the sky is blue, the cat sat on the mat, this is a test,
  testing one two three, the quick brown fox, lorem ipsum dolor sit amet, you are stupid, the meeting is at noon,
  stock prices fell today, my car broke down, once upon a time, banana, table, purple, elephant, computer, tuesday,
  pizza, coffee, water, london, money, science, microwave, rainbow, sound wave, power point, cardboard box, bow tie,
  asdf, asdfghjkl, qwerty, xyzzy, zzzz, aaaa, jkjk, sdfg hjk, wxqz vbn, blah blah, foo bar, abc, x, um, lol, "123",
  "42", "0 0 0", "null", none, nan, undefined, the, it, this and that, something, select from users, http example com]

like an action in sound only:
  [tie a bow, spin on your back, climb onto the roof, throw a dart, throw a rock, throw a party, throw away the rubbish,
  order me a taxi, shake the cocktail, shake the rug, shake the tree, lie down and rest, get down on your knees,
  get down from there, get down on the floor, stand on your tiptoes, stand on the desk, swing from the bars,
  swing an axe, massage my shoulders, lace up your boots, kickflip, back up the database, hit the light switch,
  hit the brakes, strike a match, raise the blinds, raise the flag, lower the shelf, lower the volume,
  step on the scale, step over the wall, slide down the pole, spin a plate, spin a ball on your finger,
  rotate the image, turn over the pancake, turn upside down, reverse the car, move the furniture, move your ears,
  take a shower, take a message, take my temperature, take out the batteries, give me a lift, give me a haircut,
  give me an injection, show me a movie, show me your settings, reach the top shelf and get the jar, bend the pipe,
  drop and give me twenty, run the dishwasher, run a company, walk on stilts, walk on your knees, dance on the ceiling,
  stretch the budget, play catch, hold the door, hold a yoga headstand, box up these books, go outside, go home,
  go away on holiday, come up with an idea, make me laugh, make it rain, do a trick on the trampoline,
  do a lunge, do my makeup]

other work:
  [give me a foot rub, do the limbo, follow me, follow that car, perform surgery, give first aid, put out the fire,
  rescue the cat from the tree, weld the frame, saw the plank, lay bricks, solder the wires, operate the crane,
  inspect the pipes, measure the room, sort the parts, sharpen a pencil, fill the kettle, empty the bin, scrub the tub,
  polish my shoes, rake the leaves, shovel snow, plant a tree, pick some apples, milk a cow, pet the dog,
  chase the ball and bring it back, change the baby, feed me, dress me, help me up, push my wheelchair, mix a drink,
  grill a steak, slice the bread, screw in a light bulb, hang a picture, hang from the bar, pitch a tent, fly a kite,
  blow up a balloon, blow out the candles, bite, chew gum, spit, lick, smoke, shave, wrestle, tackle him, headbutt,
  steal the wallet, hide, disappear, split in two, remove your head, detach your arm, become a dragon,
  predict the future, compose a symphony, hack the server, dim the lights, answer the door]
