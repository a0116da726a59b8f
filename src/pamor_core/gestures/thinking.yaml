# Thinking, doubt and finding out.
think:
  say: ponder, think it over, put your hand on your chin, look thoughtful, strike a thinking pose, contemplate, rest your chin on your hand, hmm, concentrate hard, rack your brain, put a hand to your brow in thought
  do: go .9 right=chin(.01,0,0) left=(.17,.02,.04) palm=back fingers=in tilt=-6 lean=4 | hold 2
tap chin:
  say: tap your chin, tap your chin thoughtfully, tap a finger on your chin, tap your lips, drum on your chin, mull it over
  do: go .9 right=chin(.025,0,0) lean=-5 | osc 1.6 flap 16 .4 | hold .3
stroke chin:
  say: stroke your chin, rub your chin, stroke your beard, scratch your chin, stroke an imaginary beard, muse
  do: go .9 right=chin(.01,0,-.02) left=hip tilt=-5 | osc 2.4 up .04 .8
scratch head:
  say: scratch your head, scratch your head in confusion, be perplexed, look confused, be baffled, scratch your scalp
  do: go 1.1 right=(.02,.135,.47) palm=in+down fingers=in+up tilt=-7 | osc 1.8 ahead .035 .45 | go .7 right=(.2,.3,.33) tilt=0
rub neck:
  say: rub the back of your neck, rub your neck, scratch the back of your head, look sheepish, scratch your neck, rub your neck awkwardly
  do: go 1.1 right=neck(0,.02,0) lean=10 tilt=5 | osc 1.8 up .03 .6
tap temple:
  say: tap your temple, tap your head, point to your head, use your head, tap the side of your head, tap your forehead
  do: go .9 right=(.07,.2,.41) palm=down fingers=in+in+up | osc 1.5 out .025 .5
have an idea:
  say: raise a finger, hold up a finger, eureka, have a lightbulb moment, aha, get an idea, raise your index finger, hold up one finger
  do: go .8 right=chin(.01,0,0) lean=7 | hold .4 | go .45 right=(.2,.26,.44) palm=ahead+in fingers=up lean=-6 | hold 1
weigh options:
  say: weigh the options, weigh it up, weigh the pros and cons, balance your hands like scales, compare two things, weigh two things in your hands
  do: go .7 both=(.25,.25,.1) palm=up | osc 2.8 seesaw .09 1.4
steeple fingers:
  say: steeple your fingers, tent your fingers, press your fingertips together, scheme, tap your fingertips together, plot something
  do: go .8 both=(.22,.075,.15) palm=in fingers=up+ahead lean=5 | osc 2 flap 10 .66
count on fingers:
  say: count on your fingers, tick off the points, count them off, list things on your fingers, do some mental arithmetic, tally it up
  do: go .8 left=(.27,.08,.1) palm=up right=(.25,.07,.24) palm=down fingers=in+ahead lean=9 | osc 2.4 up .04 .6
slap forehead:
  say: slap your forehead, smack your forehead, remember suddenly, doh, realize your mistake, hit your forehead with your palm
  do: go .8 right=forehead(.1,.04,-.03) | go .35 right=forehead lean=-10 | hold 1.1
cheek on hand:
  say: rest your cheek on your hand, daydream, put your hand on your cheek, prop up your head, look wistful, be lost in a daydream
  do: go 1 right=cheek left=(.17,.02,.05) palm=back fingers=in tilt=-12 | hold 2
look skeptical:
  say: raise an eyebrow, look doubtful, look suspicious, give me a sideways look, look unconvinced, give the side eye
  do: go .8 right=hip turn=20 lean=-9 tilt=-8 | hold 1.6
  needs: trunk
ask why:
  say: hold out your hands questioningly, what gives, demand an explanation, look bewildered, ask what is going on, turn your palms up in question
  do: go .7 both=(.28,.24,.11) palm=up lean=11 | osc 1.2 up .035 .6 | hold .5
