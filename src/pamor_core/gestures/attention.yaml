# Looking and listening, with the waist for a neck.
tilt head:
  say: tilt your head, cock your head, tilt your head to the side, tilt your head curiously, look curious, look quizzical, tip your head to one side
  do: go .6 tilt=-15 lean=3 | hold 1.3
lean in:
  say: lean closer, lean toward me, lean in with interest, lean forward a little, lean in close, lean forward attentively, lean forwards
  do: go .8 lean=20 | hold 1.5
lean back:
  say: lean backward, lean away, tilt back, pull your head back, rock back, lean back a little
  do: go .7 lean=-14 | hold 1.3
lean to the side:
  say: lean sideways, lean to one side, lean right, lean to the right, bend sideways, tilt your upper body to the side, lean over to your right
  do: go .9 tilt=-20 right=rest(-.03,0,0) | hold 1.3
lean left:
  say: lean to the left, lean over to your left, bend to the left, tilt to the left, tip to the left, tilt your upper body over to the left, lean toward your left side
  do: go .9 tilt=20 left=rest(-.03,0,0) | hold 1.3
look left:
  say: look to the left, glance left, glance to your left, turn your head left, turn your head to the left, check your left
  do: go .7 turn=45 | hold 1.2
look right:
  say: look to the right, glance right, glance to your right, turn your head right, turn your head to the right, check your right
  do: go .7 turn=-45 | hold 1.2
look up:
  say: look upward, glance up, look at the ceiling, gaze at the sky, tilt your head back, look up at the stars
  do: go .8 lean=-15 both=rest(-.1,0,0) | hold 1.8
look down:
  say: look at the floor, glance down, look at your feet, lower your gaze, look at the ground, gaze downward
  do: go .8 lean=24 | hold 1.4
look around:
  say: glance around, look about, scan the room, look both ways, look from side to side, survey the room, take in your surroundings
  do: go .8 turn=-42 | hold .4 | go 1.2 turn=42 | hold .4
look away:
  say: glance away, avert your eyes, avert your gaze, break eye contact, look off to the side, turn your head away
  do: go .7 turn=-32 lean=11 | hold 1.5
look over shoulder:
  say: look over your shoulder, glance over your shoulder, glance behind you, look back, check behind you, peek over your shoulder
  do: go .9 turn=-60 tilt=-4 | hold 1.2
look up and down:
  say: look me up and down, size me up, give me the once over, look me over, eye me from head to toe, appraise me
  do: go .7 both=hip lean=-6 | go 1 lean=22 | go 1 lean=-6 | hold .4
  needs: trunk
double take:
  say: do a double take, look twice, look and look again, snap back for a second look, take a second look, glance back in surprise
  do: go .5 turn=-22 | go .6 turn=5 | hold .2 | go .45 turn=-40 lean=-7 | hold 1
glance nervously:
  say: glance around nervously, dart your eyes around, look shifty, check that the coast is clear, look around furtively, look over both shoulders
  do: go .6 lean=13 crouch=.05 both=(.19,.12,.12) turn=-30 | hold .2 | go .6 turn=30 | hold .2 | go .6 turn=-25 | hold .3
  needs: trunk
peer:
  say: peer closely, squint, take a closer look, inspect it, examine it closely, narrow your eyes, scrutinize it
  do: go 1.2 both=back lean=28 | go .6 tilt=-8 | hold .9
shade eyes:
  say: shade your eyes, shield your eyes from the sun, look into the distance, scan the horizon, search the horizon, be on the lookout
  do: go 1 right=(.16,.08,.45) palm=down fingers=in lean=10 left=hip | osc 2.6 turn 25 2.6
cup ear:
  say: cup your ear, put a hand to your ear, listen closely, cup a hand behind your ear, strain to hear, ask me to speak up, listen
  do: go .9 right=ear(0,.02,0) palm=ahead+in turn=22 tilt=-9 lean=8 | hold 1.6
listen attentively:
  say: nod along, listen and nod, show that you are listening, listen patiently, pay attention, listen intently
  do: go .8 lean=13 tilt=-9 turn=10 | hold .6 | osc 2.4 lean 7 1.2
  needs: trunk
perk up:
  say: brighten up, light up, prick up your ears, become alert, look up with interest, perk up your ears
  do: go .5 lean=10 crouch=.04 | go .45 lean=-7 crouch=0 both=(.22,.22,.1) | hold 1
  needs: trunk
straighten up:
  say: straighten your posture, square your shoulders, draw yourself up, straighten your back, pull yourself together, stand straighter
  do: go .5 lean=9 | go .7 lean=-7 both=thigh | hold 1.4
  needs: trunk
