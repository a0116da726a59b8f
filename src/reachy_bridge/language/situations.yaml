# Model-written situations, under the move for the feeling that each brings. "" holds those that bring none.

happy: >-
  the sun is shining and you have the day off, it is your birthday, someone brings you a cake, your friends come to
  visit, your favourite song comes on, you find money in your pocket, dinner is ready and it smells great, a child
  smiles at you, the holidays have begun, my sister is getting married, we got good news today, your food has arrived
excited: >-
  you are going on a trip tomorrow, you won a big prize, the concert is about to start, a parcel has come for you, you
  are about to open your presents, your team scores in the last minute, we are going to the beach, you got tickets for
  the show, you are next in line for the roller coaster, i got the job
proud: >-
  you passed the test with top marks, you finished a marathon, your child takes her first steps, you solved the puzzle
  that nobody could, your boss praises your work, you got a promotion, your program finally works, you are handed a
  medal, your paper was accepted, you built it all by yourself
grateful: >-
  someone helps you carry your bags, a stranger returns your wallet, your neighbour fixed your fence, a friend gives you
  a gift, someone saved you a seat, they cooked dinner for you, someone lends you an umbrella, a nurse looks after you
relieved: >-
  the test came back negative, you found your lost passport, you just caught the last train, the storm has passed, the
  exam is finally over, it was only a dream, your missing cat comes home, the noise was just the wind, you made the
  deadline
loving: >-
  you hold a newborn baby, a puppy falls asleep in your lap, your partner comes home after a long trip, someone gives
  you a hug, a kitten purrs at you, you see your grandmother again, my son drew me a picture, someone says they love you
content: >-
  you sit by the fire with a book, you sink into a warm bath, you have just had a good meal, it is a quiet sunday
  morning, you lie in the grass in the sun, the weather is lovely, you sip hot tea on a rainy day
amazed: >-
  you see the northern lights, a magician makes a car vanish, you look out over a huge canyon, fireworks fill the sky,
  you see the ocean for the first time, a whale leaps out of the water, the sunrise is beautiful
surprised: >-
  a balloon pops behind you, everyone jumps out and shouts, an old friend turns up unannounced, the door suddenly slams,
  the lights come on all at once, someone taps you on the shoulder, the statue starts to talk, a bird flies in
confused: >-
  someone speaks to you in a language you do not know, the instructions make no sense, your keys are not where you left
  them, you walk into a room and forget why, two signs point opposite ways, you wake up in a strange place, you are lost
sad: >-
  your pet has died, your best friend moves to another country, nobody came to your party, you say goodbye for the last
  time, your cat has gone missing, your favourite toy is broken, you are left all alone, my grandfather passed away,
  your partner leaves you, your puppy is lost and has not come back, your plant withered, your balloon floats away
disappointed: >-
  your team lost the match, the trip was cancelled, you failed the test, the shop is closed, your sandwich falls on the
  floor, you did not get the job, it rains on your picnic, the last cookie is gone, you missed the bus, the present is
  just socks, your cake came out burnt
embarrassed: >-
  you trip in front of everyone, you call your teacher mum, you forget someone's name, you spill soup on the host, you
  wave back at someone who meant another, your mind goes blank during your speech, your phone rings in the theatre, you
  are caught singing
bored: >-
  the meeting drags on and on, you have been in the queue for hours, there is nothing to do, the lecture never ends, you
  are watching paint dry, you hear the same story for the tenth time, you are on hold with the bank
tired: >-
  you have been up all night, you just worked a double shift, it is three in the morning, you climbed twenty flights of
  stairs, your battery is nearly empty, the alarm rings far too early, you have been walking all day
worried: >-
  your friend is late and does not answer, you have an interview in an hour, you think you left the oven on, the doctor
  wants to see you, a storm is coming, the deadline is tomorrow and you have not begun, you cannot find your wallet, my
  mother is in hospital
scared: >-
  you hear footsteps in the dark, a big dog growls at you, a snake slides towards you, you are at the edge of a cliff,
  something moves under the bed, a wasp lands on your nose, someone is following you, the house is on fire, thunder
  crashes overhead
annoyed: >-
  a fly keeps buzzing round you, someone pushes in front of you, the printer jams again, your neighbour is drilling at
  night, someone keeps interrupting you, the internet goes down, somebody treads on your toe, you are stuck in traffic,
  the cat knocks your drink over, my train is delayed again
angry: >-
  someone stole your bike, somebody calls you stupid, your friend lied to you, they blame you for what they did, someone
  broke your things on purpose, a driver cuts you off, someone is cruel to your family, you were cheated
disgusted: >-
  the milk has gone sour, you find a hair in your soup, you step in something slimy, the bin stinks, there is a worm in
  your apple, someone sneezes on you, the bread is covered in mould
"": >-
  the class is on monday, the meeting starts at ten, my name is alex, you are a machine, the table is made of wood, the
  shop is on the corner, it is half past three, we live in a flat, the bus has four wheels, i work in an office, there
  is a lamp next to the bed, your serial number is on the back, the capital of france is paris, the kitchen is on your
  left, you have two antennas, the report is in the folder, they sell paper, my son goes to school, this is a bedroom
