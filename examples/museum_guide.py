"""A museum tour. Start a robot with `pamor launch sim places:=examples/museum.yaml`, then run this."""

import pamor

STORIES = {
    "engine": "This is our oldest engine. It drove a mill for ninety years.",
    "loom": "And this is the loom that it drove.",
}
VISITOR = [(2.0, -1.0), (2.0, 0.0), (2.0, 1.0)]  # metres ahead and to the left, as a camera would report them

with pamor.connect(strict=True) as robot:  # strict: someone's stop ends the tour too
    robot.feel("friendly")
    robot.say("Welcome! Come and join us.", wait=False)
    for x, y in VISITOR:
        robot.look_at(x, y, 1.6, seconds=0.7)
    for exhibit, story in STORIES.items():
        robot.say(f"Follow me to the {exhibit}.", queue=True, wait=False)
        print(robot.go_to(f"{exhibit} stop"))
        with robot.point_at(exhibit, seconds=60, wait=False):  # for as long as this block lasts
            telling = robot.say(story, wait=False)
            if exhibit == "engine":  # a visitor asks a question, which a real guide would hear with a microphone
                telling.wait(timeout=2.5)
                robot.hush()
                robot.say("Yes, it still runs.")
                telling = robot.carry_on(telling, wait=False)
            print(telling.wait())
    robot.say("Thank you for coming!", wait=False)
    print(robot.go_to("start"))
