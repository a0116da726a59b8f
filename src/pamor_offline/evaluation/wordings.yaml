# Model-written prompts for `pamor evaluate` alone. They were written apart from the phrases and never tuned on.
actions:
  stand: ["Just stand where you are.", "could you stay motionless for a bit", "HOLD STILL PLEASE", "remain in place",
    "take it easy and stand", "stand there sadly", "quit moving around", "keep to your spot", "be a statue", "Pause right there!"]
  walk: ["please stroll forward", "take a couple of paces ahead", "march on over to me, no, just walk",
    "WALK!!!", "walk along gloomily", "go on foot straight ahead", "come towards us", "have a little wander", "hit the road"]
  walk backward: ["Walk in the backward direction", "please take two steps back", "BACK UP A BIT", "move away backwards, nervously",
    "retreat a few paces", "could you reverse a little?", "go rearwards", "step back from the table", "back it up", "walk backwards happily"]
  sidestep left: ["Step to your left, please.", "shuffle over to the left", "MOVE LEFT SIDEWAYS", "scoot a bit leftwards",
    "take a side step to the left side", "slide leftward cheerfully", "crab walk left", "make room by stepping left", "edge to the left", "shift a little to the left"]
  sidestep right: ["Step to your right, please.", "shuffle over to the right", "MOVE RIGHT SIDEWAYS", "scoot a bit rightwards",
    "take a side step to the right side", "slide rightward wearily", "crab walk right", "make room by stepping right", "edge to the right", "shift a little to the right"]
  turn left: ["Turn to your left.", "rotate counterclockwise on the spot", "please face left", "SPIN LEFT", "pivot leftwards angrily",
    "swing round to the left", "hang a left", "could you turn anticlockwise?", "wheel about to the left", "make a left-hand turn"]
  turn right: ["Turn to your right.", "rotate clockwise on the spot", "please face right", "SPIN RIGHT", "pivot rightwards calmly",
    "swing round to the right", "hang a right", "could you turn clockwise?", "wheel about to the right", "make a right-hand turn"]
  jog: ["Go for a little run.", "jog over here please", "RUN!", "break into a trot", "pick up the pace and run", "jog along happily",
    "do some light running", "dash forward", "run like the wind", "let's go jogging"]
  march: ["March like a soldier!", "do some marching on the spot", "lift your knees and march", "left, right, left, right", "stomp in a parade",
    "march proudly", "mark time, recruit", "high knees please", "parade step", "troop along like the army"]
  wave: ["Wave at the visitors.", "say hi to everyone", "give us a wave, would you?", "WAVE GOODBYE", "greet the guests with your hand",
    "wave sadly at the train", "bid them farewell", "hello there!", "give a little wave", "flap your hand in greeting"]
  wave both arms: ["Wave with both of your hands.", "flag down the rescue helicopter", "wave your two arms overhead", "BOTH ARMS, WAVE THEM",
    "signal for help with both arms", "wave both hands excitedly", "do a big two-armed wave", "get their attention with both arms", "swing both arms above your head", "wave using both arms, please"]
  clap: ["Give them a round of applause.", "put your hands together for our guest", "CLAP CLAP CLAP", "applaud the speaker, please",
    "clap slowly and sarcastically", "let's hear it for the band", "smack your palms together", "give her a big hand", "show your appreciation by clapping", "bravo, applause!"]
  bow: ["Take a bow!", "bow to the audience", "bend at the waist respectfully", "please bow down before the queen", "BOW",
    "bow humbly", "greet them the Japanese way", "do a curtain call", "make a deep reverence", "lower your upper body in respect"]
  squat: ["Do ten squats.", "bend your knees and go down", "crouch down and come back up", "SQUAT, PLEASE", "do some knee bends",
    "squat wearily", "get low", "it's leg day", "hunker down", "drop into a deep squat"]
  punch: ["Throw a few punches.", "show me your boxing", "jab, jab, cross!", "PUNCH THE AIR IN FRONT OF YOU", "hit the bag",
    "punch furiously", "put up your dukes", "do some shadow boxing", "strike with your fists", "give it the old one-two"]
  kick: ["Kick the ball.", "do a karate kick", "give it a boot", "KICK!", "swing your leg forward hard", "kick angrily",
    "take a penalty", "strike with your foot", "show me a front kick, please", "punt it"]
  dance: ["Show us your dance moves.", "let's boogie", "bust a move!", "DANCE FOR ME", "groove to the music", "dance joyfully",
    "shake your booty", "cut a rug", "hit the dance floor", "move to the beat, please"]
  cheer: ["Celebrate the goal!", "hooray, we won", "throw your arms up in victory", "CHEER FOR THE TEAM", "pump your fists in triumph",
    "cheer wildly", "root for us", "rejoice!", "woohoo", "act like you just won the lottery"]
  shrug: ["Shrug your shoulders.", "act like you don't know", "who knows?", "SHRUG", "show that you have no idea", "shrug indifferently",
    "beats me", "gesture that it's not your problem", "look clueless with your palms up", "meh, whatever"]
  shake hands: ["Shake my hand.", "offer a handshake to the visitor", "put it there, partner", "SHAKE HANDS WITH HER", "let's shake on it",
    "give a warm handshake", "hold out your hand to greet me", "seal the deal", "pleased to meet you, shake?", "extend your hand for a shake"]
  point: ["Point at the door.", "show me which way to go", "indicate the exit with your finger", "POINT OVER THERE", "point accusingly",
    "single him out with your finger", "gesture toward the screen", "show where it is", "aim your finger ahead", "could you point it out?"]
  talk with gestures: ["Talk with your hands.", "explain something to us", "give a short speech", "GESTICULATE", "tell a story animatedly",
    "pretend you're giving a lecture", "chat with the guests", "present your idea with gestures", "make conversation", "argue your case"]
  stretch: ["Have a good stretch.", "limber up", "reach for the sky and stretch", "STRETCH YOUR ARMS", "loosen up your muscles",
    "stretch sleepily", "do a warm-up", "work out the kinks in your back", "do some side bends", "stretch like you just woke up"]
  salute: ["Salute the general.", "give a military salute", "hand to your brow, soldier", "SALUTE!", "aye aye, captain", "salute proudly",
    "honour the flag", "greet the officer formally", "snap a salute", "yes sir!"]
impossible: ["Do a somersault.", "make me a sandwich", "climb onto the roof", "swim across the pool", "fly to the moon", "sit on the sofa",
  "lie on your back", "do twenty push-ups", "jump over the box", "pick up the red cup", "open the fridge", "what's the capital of Peru?",
  "sing an opera aria", "ride a skateboard", "wash the dishes", "do a headstand", "crawl under the table", "carry my suitcase upstairs",
  "play the violin", "write an email to my boss", "blink twice", "drive me to the airport", "throw the frisbee", "do the splits",
  "tie my shoelaces", "purple monkey dishwasher", "turn on the lights", "run a virus scan", "kneel on the floor", "hop on one leg",
  "juggle three oranges", "paint the fence", "hug the child", "roll across the mat", "take a photograph", "water the plants",
  "tell me the time", "dig a hole", "brush your teeth", "hang from the bar", "qwertyuiop", "order a pizza", "catch this ball",
  "wiggle your ears", "skip rope", "go down the stairs", "fold the laundry", "whistle a tune", "lift the barbell", "charge your battery"]
