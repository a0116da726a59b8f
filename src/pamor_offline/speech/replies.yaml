# Replies in the manner of a chat model, model-written and model-labelled. Nothing is tuned on them.
# `said` is the right reading, without regard to case or punctuation; {a|b} allows either.
# `acts` is the number of gestures that it calls for by a stage direction or an emoji, where that is not 0.
- text: "Sure! The museum opens at **9:30 AM** and closes at **5 PM**. Tickets are $18 for adults and $9.50 for children."
  said: Sure! The museum opens at nine thirty {AM|A M} and closes at five {PM|P M}. Tickets are eighteen dollars for adults and nine dollars {and |}fifty{ cents|} for children.
- text: "<think>\nThe user wants directions. The cafe is on floor 2.\n</think>\n\nThe café is on the 2nd floor, next to the lifts."
  said: The café is on the second floor, next to the lifts.
- text: "Here's what I can do:\n\n1. **Wave** at visitors\n2. **Point** at exhibits\n3. **Answer** your questions\n\nWhat would you like?"
  said: Here's what I can do {one|} Wave at visitors {two|} Point at exhibits {three|} Answer your questions. What would you like?
- text: "Hi there! 👋 I'm G1, your guide for today."
  said: Hi there! I'm {G1|G one}, your guide for today.
  acts: 1
- text: "This locomotive was built in 1829 and reached a top speed of 30 mph (about 48 km/h)."
  said: This locomotive was built in eighteen twenty-nine and reached a top speed of thirty miles {per|an} hour about forty-eight {kilometres|kilometers} {per|an} hour.
- text: "I weigh about 35 kg and I'm 1.27 m tall, so I'm roughly the size of a 9-year-old."
  said: I weigh about thirty-five {kilograms|kilos} and I'm one point two seven {metres|meters} tall, so I'm roughly the size of a nine-year-old.
- text: "Hmm, I'm honestly not sure. 🤷 You could ask at the front desk!"
  said: Hmm, I'm honestly not sure. You could ask at the front desk!
  acts: 1
- text: "## Today's Weather\n\nExpect a high of 23°C with a 40% chance of rain. Winds will be light, around 10–15 km/h."
  said: Today's Weather. Expect a high of twenty-three degrees{ Celsius|} with a forty {percent|per cent} chance of rain. Winds will be light, around ten to fifteen {kilometres|kilometers} {per|an} hour.
- text: "*tilts head* That's a great question. Let me think... *nods* Yes, I believe so."
  said: That's a great question. Let me think... Yes, I believe so.
  acts: 2
- text: "You can book online at [our website](https://www.sciencemuseum.example.org/visit/tickets?ref=robot) or at the desk."
  said: You can book online at our website or at the desk.
- text: "Easy! 12 × 12 = 144, and 144 ÷ 6 = 24."
  said: Easy! twelve times twelve {equals|is} {one|a} hundred {and |}forty-four, and {one|a} hundred {and |}forty-four divided by six {equals|is} twenty-four.
- text: "| Ticket | Price |\n|---|---|\n| Adult | £15 |\n| Student | £8.50 |\n| Under 5s | Free |"
  said: Ticket, Price. Adult, fifteen pounds. Student, eight pounds {and |}fifty{ pence|}. Under fives, Free.
- text: "The Apollo 11 crew landed on July 20, 1969. About 650 million people watched it live."
  said: The Apollo eleven crew landed on July {the |}twentieth, nineteen sixty-nine. About six hundred {and |}fifty million people watched it live.
- text: "Of course! 😊 The restrooms are down the hall, just past the gift shop. ✨"
  said: Of course! The restrooms are down the hall, just past the gift shop.
- text: "The renovation cost $2.4 million and took 3.5 years."
  said: The renovation cost two point four million dollars and took three {point five|and a half} years.
- text: "A few tips:\n- Wear comfy shoes\n- Bring water 💧\n- Allow 2-3 hours\n\nEnjoy your visit!"
  said: A few tips. Wear comfy shoes. Bring water. Allow two to three hours. Enjoy your visit!
- text: "To list the files, run:\n\n```bash\nls -la ~/Documents | grep pdf\n```\n\nThat shows every PDF in the folder."
  said: To list the files, run. That shows every PDF in the folder.
- text: "Dr. Okafor's talk starts at 14:15 in Room 3B. It lasts about 45 min."
  said: "{Dr|Doctor} Okafor's talk starts at {fourteen fifteen|two fifteen} in Room three B. It lasts about forty-five minutes."
- text: "Well... *pauses* I'm afraid the planetarium is closed today. I'm *really* sorry about that."
  said: Well... I'm afraid the planetarium is closed today. I'm really sorry about that.
- text: "The Moon is 384,400 km away, and its surface can drop to -173°C at night."
  said: The Moon is three hundred {and |}eighty-four thousand four hundred {kilometres|kilometers} away, and its surface can drop to {minus|negative} {one|a} hundred {and |}seventy-three degrees{ Celsius|} at night.
- text: "> \"The best way to predict the future is to invent it.\"\n\nThat's one of my favourite quotes — it's from the 1970s!"
  said: The best way to predict the future is to invent it. That's one of my favourite quotes, it's from the nineteen seventies!
- text: "Add 1/2 cup of sugar and 3/4 cup of milk, then bake at 350°F for 25 minutes."
  said: Add {one half|a half|half a|one half of a} cup of sugar and three {quarters|fourths}{ of a|} cup of milk, then bake at three hundred {and |}fifty degrees{ Fahrenheit|} for twenty-five minutes.
- text: "[bows] Thank you all so much for coming! [waves goodbye]"
  said: Thank you all so much for coming!
  acts: 2
- text: "My battery is at 67%, which gives me ~1.5 hours of walking."
  said: My battery is at sixty-seven {percent|per cent}, which gives me {about|around|roughly|approximately} one {point five|and a half} hours of walking.
- text: "You can call us on 555-0142 between 9am and 6pm."
  said: You can call us on five five five {zero|oh} one four two between nine {AM|A M} and six {PM|P M}.
- text: "**Note:** flash photography isn't allowed in the textile gallery (it fades the dyes)."
  said: Note, flash photography isn't allowed in the textile gallery, it fades the dyes.
- text: "Great job! 👍 You got 8 out of 10 right. That's 1st place so far!"
  said: Great job! You got eight out of ten right. That's first place so far!
  acts: 1
- text: "Many metals conduct well, e.g. copper, silver, gold, etc. Rubber doesn't."
  said: Many metals conduct well, {for example|e g} copper, silver, gold, {et cetera|etcetera|etc|and so on}. Rubber doesn't.
- text: "The war lasted from 1914–1918, and the factory closed in 2005."
  said: The war lasted from nineteen fourteen to nineteen eighteen, and the factory closed in two thousand {and |}five.
- text: "Let me check.<break time=\"1s\"/> Yes, there are still 4 seats left for the 3:00 show."
  said: Let me check. Yes, there are still four seats left for the three o'clock show.
- text: "Our Q&A session is free, and kids < 12 get a sticker."
  said: Our Q and A session is free, and kids {under|less than} twelve get a sticker.
- text: "### Summary\n\n* **Speed:** 2 m/s\n* **Range:** 5 km\n* **Payload:** 3 kg\n\n---\n\nAnything else?"
  said: Summary. Speed, two {metres|meters} {per|a} second. Range, five {kilometres|kilometers}. Payload, three {kilograms|kilos}. Anything else?
- text: "Henry VIII ruled England in the 16th century and had 6 wives."
  said: Henry the eighth ruled England in the sixteenth century and had six wives.
- text: "(smiles warmly) Welcome back! It's lovely to see you again."
  said: Welcome back! It's lovely to see you again.
- text: "Full details are here: https://docs.example.com/en/latest/guides/visitors/accessibility/index.html#wheelchair-access"
  said: Full details are here
- text: "It's €7.99 per month, or €80 per year, which saves you about 17%."
  said: It's seven euros {and |}ninety-nine{ cents|} per month, or eighty euros per year, which saves you about seventeen {percent|per cent}.
- text: "I'd say it's the #1 exhibit here: over 10,000 people see it every week, and we're open 24/7."
  said: I'd say it's the number one exhibit here, over ten thousand people see it every week, and we're open twenty-four seven.
- text: "Use the `reset` button, then wait 30 s. If the light is ~~red~~ green, you're good to go! 🎉"
  said: Use the reset button, then wait thirty seconds. If the light is green, you're good to go!
- text: "The T. rex was up to 40 ft long and weighed around 15,000 lbs. Isn't that amazing?!"
  said: The T rex was up to forty feet long and weighed around fifteen thousand pounds. Isn't that amazing?
- text: "Pi is roughly 3.14159, so a circle with a radius of 1 m has an area of about 3.14 m²."
  said: Pi is roughly three point one four one five nine, so a circle with a radius of one {metre|meter} has an area of about three point one four {square metres|square meters|metres squared|meters squared}.
