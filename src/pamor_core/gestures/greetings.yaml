# Greetings, partings and courtesies.
wave once:
  say: wave one time, give a single wave, wave briefly, give a quick wave, wave just once, wave for a moment
  do: go .8 right=raised(0,.02,.03) | osc 1.8 out .09 .6
little wave:
  say: give a shy wave, give a small wave, give a tiny wave, wave your fingers, wiggle your fingers in greeting, give a timid wave
  do: go .7 right=(.2,.2,.23) palm=ahead fingers=up tilt=6 | osc 1.5 wag 25 .5
big wave:
  say: wave overhead, wave high, give a huge wave, wave from afar, wave with your whole arm, give a sweeping wave
  do: go 1.1 right=(.08,.33,.58) palm=ahead fingers=up tilt=5 | osc 2.7 out .14 .9
wave both arms once:
  say: wave both hands briefly, give one double wave, wave both hands one time, give a quick two handed wave, wave both arms for a moment, wave two hands just once
  do: go 1 both=(.12,.32,.5) palm=ahead fingers=up | osc 2.1 out .11 .7
raise a palm:
  say: lift a hand in greeting, hold up a hand in hello, give a casual greeting, greet with a raised palm, lift a hand in farewell, show an open hand
  do: go .7 right=raised(0,0,-.04) lean=-3 | hold 1
bow once:
  say: bow one time, give a single bow, bow briefly, give a quick bow, bow just once, make one bow
  do: go 1 lean=36 both=thigh(.04,.01,0) | hold .6
slight bow:
  say: bow slightly, give a small bow, give a polite bow, give a half bow, bow politely, incline slightly
  do: go .8 lean=21 both=thigh(.03,.01,0) | hold .5
  needs: trunk
courtly bow:
  say: bow with a flourish, give a theatrical bow, bow dramatically, give a sweeping bow, bow gallantly, bow with a hand on your chest
  do: go .9 right=(.2,.33,.25) palm=up left=(0,.33,-.08) | go 1 right=heart(0,0,-.07) left=(-.14,.46,.06) lean=35 crouch=.04 | hold .8
bob a curtsy:
  say: drop a curtsy, give a little curtsy, curtsy politely, dip into a curtsy, hold out your skirt and dip, do a curtsy
  do: go .6 both=(.08,.42,-.05) palm=down fingers=out | go .7 crouch=.13 lean=14 | hold .3
palms together bow:
  say: greet with namaste, bow with your palms together, do a wai, say namaste, bow with joined hands, give a namaste greeting
  do: go .8 both=(.2,.055,.2) palm=in fingers=up+up+ahead | go .7 lean=22 | hold .5 | go .7 lean=0
  needs: arms
salute once:
  say: salute one time, give a single salute, salute briefly, give a quick salute, salute just once, give one smart salute
  do: go .9 right=(.11,.17,.41) palm=down fingers=in+in+up left=thigh lean=-3 | hold 1.2 | go .6 right=(.22,.3,.3)
casual salute:
  say: give a two finger salute, give a mock salute, flick a salute, give a playful salute, give a jaunty salute, toss off a salute
  do: go .9 right=(.11,.17,.41) palm=down fingers=in+in+up tilt=-5 | hold .2 | go .4 right=(.17,.36,.41) palm=ahead fingers=up+out | hold .3
tip hat:
  say: tip an imaginary hat, touch the brim of your hat, tip your cap, raise your hat, lift your hat, tip your fedora
  do: go .9 right=(.16,.1,.45) palm=in fingers=up | go .5 right=(.25,.16,.48) palm=in fingers=up lean=13 | go .5 right=(.16,.1,.45) palm=in fingers=up lean=0
shake hands once:
  say: offer one handshake, give a single handshake, shake hands briefly, give a quick handshake, shake hands just once, give one firm handshake
  do: go .9 right=(.36,.09,.06) palm=in fingers=ahead lean=8 | hold .4 | osc 1.5 up .05 .5
high five:
  say: give me a high five, give me five, up top, hold up a hand for a high five, offer a high five, slap me five
  do: go .9 right=(.13,.23,.47) palm=ahead fingers=up | go .45 right=(.27,.19,.5) palm=ahead fingers=up lean=6 | hold .8
fist bump:
  say: give me a fist bump, offer a fist bump, bump fists, pound it, give me knuckles, hold out your fist
  do: go .8 right=(.17,.22,.2) palm=in turn=-15 | hold .2 | go .7 right=(.41,.21,.25) palm=back+in fingers=in+ahead turn=0 lean=8
    | hold .8 | go .6 right=(.14,.3,.34) palm=ahead fingers=up lean=-5 | hold .4
offer a hug:
  say: hug me, give me a hug, open your arms for a hug, hug, embrace, come in for a hug, give a big hug, wrap your arms around me
  do: go .9 both=(.24,.45,.24) palm=ahead+in | hold .6 | go 1 both=(.35,.13,.22) palm=back fingers=in lean=9 | hold 1
welcome with open arms:
  say: open your arms, spread your arms, open your arms wide, spread your arms in welcome, throw your arms wide, hold your arms open
  do: go .6 both=front(0,-.03,.03) | go .6 both=(.17,.51,.17) palm=ahead+up lean=-5 | hold 1.2
blow a kiss:
  say: throw a kiss, send a kiss, blow kisses, blow me a kiss, kiss your hand and send it, mwah
  do: go .9 right=chin(0,0,.02) | hold .3 | go .8 right=(.38,.2,.27) palm=up fingers=ahead lean=6 | hold .6
thank you:
  say: show thanks, sign thank you, say thanks, express gratitude, give thanks, gesture your thanks
  do: go .8 right=heart | go .5 lean=13 | hold .3 | go .7 right=front(.05,0,.02) palm=up lean=4 | hold .4
