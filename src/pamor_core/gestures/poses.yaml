# Postures that are held for a moment, and exercises.
cross arms:
  say: cross your arms, fold your arms, fold your arms across your chest, stand with your arms crossed, arms folded, cross your arms over your chest
  do: go .8 right=(.18,-.06,.07) palm=back fingers=in left=(.29,.1,.17) | go .5 left=(.2,-.06,.17) palm=back fingers=in lean=-4 | hold 2 | go .5 left=(.29,.14,.17) lean=0
hands on hips:
  say: put your hands on your hips, stand with arms akimbo, plant your hands on your hips, hands on your waist, akimbo, rest your hands on your hips
  do: go .8 both=hip | hold 2
hand on hip:
  say: put a hand on your hip, rest one hand on your hip, strike a sassy pose, cock your hip, look sassy, stand with attitude
  do: go .8 right=hip tilt=-8 turn=10 | hold 2
hands behind back:
  say: put your hands behind your back, clasp your hands behind your back, stand at parade rest, hide your hands, hold your hands behind you, stand like a butler
  do: go 1.1 both=back lean=-3 | hold 2
hands behind head:
  say: put your hands behind your head, lean back with your hands behind your head, kick back, lace your fingers behind your head, lounge, look laid back
  do: go 1.2 both=neck(0,.01,.02) lean=-10 | hold 2
hands on head:
  say: put your hands on your head, clutch your head, grab your head, hold your head in disbelief, tear your hair out, put both hands on top of your head, have a headache
  do: go 1.3 both=head(0,.02,0) lean=-5 | hold 1.8
fold hands:
  say: clasp your hands, fold your hands, clasp your hands in front of you, hold your hands together, lace your fingers, fold your hands politely
  do: go .8 both=(.2,.075,.03) palm=in+back fingers=in+ahead+ahead | hold 2
hands in pockets:
  say: put your hands in your pockets, stuff your hands in your pockets, look casual, act nonchalant, slouch casually, play it cool
  do: go .7 both=(.08,.225,-.11) palm=in fingers=down+down+ahead lean=-6 tilt=4 | hold 2
hands on knees:
  say: put your hands on your knees, bend over out of breath, pant, be out of breath, touch your knees, be winded
  do: go 1.2 both=(.26,.18,-.07) palm=down+back lean=38 crouch=.11 | osc 2.4 lean 4 .8
t pose:
  say: do a t pose, hold your arms out to the sides, stretch your arms out sideways, make a t shape, make a t with your arms, arms out, hold your arms level
  do: go 1.1 both=(.01,.59,.245) palm=down fingers=out | hold 1.8
arms overhead:
  say: hold both arms overhead, raise your arms, lift both arms above your head, signal a touchdown, put both arms straight up, hold your arms up high
  do: go 1.4 both=overhead palm=in | hold 1.5
arms ahead:
  say: hold both arms out in front, stretch your arms forward, extend both arms, put your arms straight out, reach forward with both arms, hold your arms in front of you
  do: go 1.1 both=(.44,.15,.21) palm=in | hold 1.5
stand victorious:
  say: strike a victory pose, make a v with your arms, stand triumphant, be the champion, bask in glory, pose like a winner
  do: go 1.3 both=(.03,.45,.56) palm=ahead lean=-11 | hold 2
flex:
  say: flex your muscles, flex your biceps, show off your muscles, pose like a bodybuilder, show how strong you are, flex both arms
  do: go 1 both=(.03,.36,.44) palm=in fingers=up | go .5 both=(.03,.28,.42) palm=down+in fingers=in+up crouch=.04 | hold 1.3
flex one arm:
  say: flex a bicep, make a muscle, show off one bicep, we can do it, show me your bicep, curl one arm
  do: go 1 right=(.03,.37,.43) palm=in fingers=up left=hip turn=-12 | go .5 right=(.03,.28,.42) palm=down+in fingers=in+up | hold 1.3
superhero pose:
  say: strike a heroic pose, puff out your chest, stand proudly, look proud, strike a power pose, swell with pride, strike a pose
  do: go .9 both=hip(0,.01,.02) lean=-13 turn=18 | hold 2
guard up:
  say: take a fighting stance, put your guard up, raise your guard, take a defensive stance, get ready to defend yourself, strike a boxer's pose
  do: go .9 right=(.17,.19,.33) palm=in+back fingers=up left=(.3,.23,.33) palm=in fingers=up+ahead turn=-6 lean=7 crouch=.07
    | go .6 tilt=13 crouch=.13 | go .5 tilt=0 crouch=.06 | go .6 tilt=-13 crouch=.13 | go .5 tilt=0 crouch=.06 | hold .5
  needs: arms
meditate:
  say: strike a zen pose, say om, find your inner peace, center yourself, be mindful, do a meditation pose
  do: go 1.2 both=(.2,.35,.07) palm=up fingers=out+ahead crouch=.04 | osc 3 lean 3 3
ballet pose:
  say: pose like a ballerina, round your arms overhead, do fifth position, strike a graceful pose, do a port de bras, pose like a dancer
  do: go 1.4 right=(.07,.09,.61) palm=down fingers=in+up left=(.08,.55,.2) palm=down+ahead tilt=9 | hold 1.6
stretch once:
  say: stretch one time, have a single stretch, stretch briefly, have a quick stretch, stretch just once, take one long stretch
  do: go .9 both=(.1,.25,.38) | go .9 both=(0,.27,.66) lean=-12 | hold .8 | go 1.1 both=(0,.56,.28) lean=-4
side stretch:
  say: stretch your side, reach over your head to the side, do a side stretch, arch to the side, stretch sideways with one arm, lean into a side stretch
  do: go 1.2 right=(.03,.2,.64) palm=in left=hip | go .9 right=(.03,.04,.62) palm=down fingers=in tilt=18 | hold .6
  needs: trunk
twist trunk:
  say: twist your torso, twist at the waist, do trunk twists, twist from side to side, rotate your upper body, loosen your waist
  do: go .8 both=(.12,.36,.2) palm=down | osc 4 turn 36 2
  needs: trunk
squat once:
  say: squat one time, do a single squat, squat briefly, do one quick squat, squat just once, dip down one time
  do: go 1.2 crouch=.23 lean=22 both=(.38,.16,.27) palm=in | hold .5
sway gently:
  say: sway from side to side, rock from side to side, sway back and forth, sway on the spot, shift your weight, shift from foot to foot
  do: osc 4 tilt 9 2
rock on heels:
  say: rock back and forth, rock on your heels, rock to and fro, loiter, bide your time, whistle innocently
  do: go 1.3 both=back | osc 3 lean 6 1.5
  needs: trunk
