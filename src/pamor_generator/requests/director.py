"""What the generator does with commands and feedback. The node and the in-process runs both drive this class."""

import math
from collections.abc import Mapping
from concurrent.futures import Executor
from uuid import uuid4

import numpy as np

from pamor_core.affect.point import Affect, Mood
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.language.intent import Interpreter
from pamor_core.language.understood import Intent
from pamor_core.motion.actions import STAND
from pamor_core.motion.clip import PlayableClip
from pamor_core.motion.recipe import RecipeError
from pamor_core.motion.window import Window
from pamor_core.robot import body
from pamor_core.robot.odometry import Odometry, Velocity
from pamor_core.robot.rotations import to_euler
from pamor_core.speech.score import Score
from pamor_generator.model.carriage import NO_JOINTS, TRUNK_ALONE, Carriage
from pamor_generator.model.clearing import Clearing
from pamor_generator.model.narrowing import Narrowing
from pamor_generator.model.priors import HIGHEST_AFFECT, LOWEST_AFFECT, MOST_DOMINANCE, Priors
from pamor_generator.model.schedule import Layer
from pamor_generator.model.stream import Stream
from pamor_generator.plan.channels import Plan
from pamor_generator.plan.held_pose import HOLD_FRAMES, held, way_in
from pamor_generator.plan.speech import SPEECH
from pamor_generator.requests.affect_loop import AffectLoop
from pamor_generator.requests.composure import Composure
from pamor_generator.requests.envelope import LOOK, MIRROR, Envelope
from pamor_generator.requests.gesticulation import Gesticulation
from pamor_generator.requests.idle import STILL_AFTER_STOP, Idle
from pamor_generator.requests.mirroring import Mirroring
from pamor_generator.settings import GeneratorSettings
from pamor_generator.steering.gaze import Gaze
from pamor_generator.steering.glide import Glide
from pamor_generator.steering.inputs import TARGET_LAPSE, Sight, Streamed, Target
from pamor_generator.steering.locomotion import Locomotion, checked_velocity
from pamor_generator.steering.pilot import DIRECTIONS, Stride, gait_for
from pamor_generator.steering.places import Places
from pamor_generator.steering.route import Route

WINDOW_PERIOD = 0.1  # s. Windows overlap by six frames, so two in a row can be lost.
_AROUSAL_FOR_TEMPO = 2.5  # for each unit of its logarithm: a looping action has no tempo but its arousal's
# s until the robot stands: after a gesture or a clip, which ends at rest; after an action; and whatever odom says.
_AFTER_GESTURE, _AFTER_ACTION, _LONGEST_SETTLING = 0.25, 0.8, 2.0
_RESTING_SPEED = 0.08  # m/s
_SETTLING_FRAMES = 6  # that a new stream stands, since the tracker joins only at rest and windows may be lost


class Director:
    """`target` is the mood in force. After a PamorError from any command, the robot carries on as it was."""

    def __init__(
        self,
        priors: Priors,
        settings: GeneratorSettings,
        interpreter: Interpreter | None = None,
        planner: Executor | None = None,
    ) -> None:
        self._settings, self.actions = settings, priors.repertoire.actions
        self._stream = Stream(priors, None if settings.seed < 0 else settings.seed, settings.guidance)
        self._envelope = Envelope(settings, priors.repertoire, planner)
        self._loop = AffectLoop(priors.repertoire)
        self._locomotion, self._glide = Locomotion(self._envelope, priors.repertoire), Glide()
        self._look_at, self._point_at = Streamed[Target](TARGET_LAPSE), Streamed[Target](TARGET_LAPSE)
        self._gaze = Gaze(settings.intensity, has_waist=not settings.arms_only)
        self._narrowing, self._follows_plans = Narrowing(settings.intensity, settings.arms_only), priors.follows_plans
        self._clearing, self._idle = Clearing(settings.hands), self._new_idle()
        self._speech = Gesticulation(settings, self._envelope, interpreter)
        self._mirroring = Mirroring(self._envelope)
        self._composure = Composure()
        self._stream_id = uuid4().hex
        self._mood: Affect | Mood | None = None  # of this performance alone
        self._now = self._rests_at = -math.inf
        self._overlaid: Intent | None = None
        self._is_steered = self._is_retargeted = False
        self._stand()
        self.places = Places(settings.places)
        self.carriage = Carriage(priors)
        self.closed_loop = settings.closed_loop
        self.may_idle = True  # False while no tracker follows, so that the next to join finds the stream at rest
        self.target: Affect | Mood = Affect()
        self.travel_failure = ""  # why the last travel did not arrive

    @property
    def action(self) -> str:
        """The name of the action; over a stand, that of a gesture until it has ended."""
        return self._stream.action

    @property
    def is_gesturing(self) -> bool:
        return self._stream.is_playing

    @property
    def is_steered(self) -> bool:
        """Whether `cmd_vel` has the legs."""
        return self._is_steered

    @property
    def is_travelling(self) -> bool:
        """From a walk or a turn with an end, until the robot has arrived and stands."""
        return self._locomotion.is_travelling

    @property
    def is_walking(self) -> bool:
        """Whether the legs are taking it anywhere, whoever asked."""
        return self._is_steered or self.is_travelling or self.actions[self._stream.legs].travels

    @property
    def cycles(self) -> float:
        """How many have been played of the looping action, or of the one that is laid over it."""
        return self._stream.cycles

    @property
    def correction(self) -> Affect:
        return Affect(*self._loop.mood_correction[:2].tolist()) if self.closed_loop else Affect()

    @property
    def is_outdated(self) -> bool:
        """Whether a window sent now would differ from the frames that the tracker already has."""
        self._steer()
        return self._stream.is_outdated or self._is_retargeted

    def lack(self, joints: list[str]) -> None:
        """Move as a robot that is without the joints of those names."""
        self._clearing.wrists_bend = not any(body.JOINT_NAMES[joint] in joints for joint in body.WRIST_BENDS)

    def odometry(self, now: float) -> Odometry | None:
        """None once `odom` has stopped coming."""
        return self._locomotion.odometry(now)

    def located(self, now: float) -> Odometry:
        """`odometry`, or a PamorError."""
        return self._locomotion.located(now)

    def is_at_rest(self, now: float) -> bool:
        """Whether the robot has come to a stand. It may still look, point, talk or fidget."""
        if self._is_busy or self.is_travelling or now < self._rests_at:
            return False
        odometry = self._locomotion.odometry(now) or Odometry()
        return math.hypot(*odometry.velocity[:2]) < _RESTING_SPEED or now > self._rests_at + _LONGEST_SETTLING

    def configure(self, settings: GeneratorSettings) -> str:
        """Take new values of the `LIVE` settings. If what is running falls outside them, stop, and return why."""
        self._envelope.configure(settings)
        before, self._settings = self._settings, settings
        self._narrowing.intensity = self._gaze.intensity = settings.intensity
        self.closed_loop, self._is_retargeted = settings.closed_loop, True
        if settings.expressive_idle != before.expressive_idle:
            self._idle = self._new_idle()
            self.clear(Layer.IDLE)
        if not self._envelope.allows(SPEECH):
            self._speech.stop()
            self.clear(Layer.SPEECH)
        if not self._envelope.allows(MIRROR):
            self._mirroring.stop()
        try:
            self._check_running()
        except PamorError as error:
            self.stop(self._now)
            return str(error)
        return ""

    def check(self, intent: Intent, over: bool = False) -> Intent:
        """What `perform` would return or raise, or with `over`, what `overlay` would."""
        return self._checked(intent, over or self._is_steered)[0]

    def command(self, now: float, action: str) -> None:
        """Perform a listed action."""
        self.perform(now, Intent(action, self.actions[action]))

    def perform(self, now: float, intent: Intent) -> Intent:
        """Perform an action or a gesture in its own manner, and return it as it is performed.

        While `cmd_vel` has the legs, it is laid over them.
        """
        if self._is_steered:
            return self.overlay(now, intent)
        intent, plan = self._checked(intent, over=False)
        if amount := intent.distance or intent.angle:
            self._locomotion.travel(now, intent.name, amount)
        else:
            self._locomotion.end_travel()
        if plan:
            self._stream.play(self._holding(now, intent, plan), intent.name)
        else:
            self._stream.perform(intent.name)
        self._mood, self._overlaid = (None, intent) if plan else (intent.mood, None)
        if intent.name != STAND:
            self._composure.hear_command(now)
        self.travel_failure = ""
        self._loop.follow(self.action)
        self._added_arousal = 0.0 if plan else _AROUSAL_FOR_TEMPO * math.log(intent.tempo)
        lapses = intent.action and intent.action.travels and self._settings.travel_timeout
        self._lapses_at = now + self._settings.travel_timeout if lapses else math.inf
        return intent

    def follow(self, route: Route) -> None:
        """Take this way in the walk that has just been performed."""
        self._locomotion.follow(route)

    def release(self, now: float) -> None:
        """Lower the arms from whatever they hold or do."""
        self.clear(Layer.HELD)
        self._stream.end_overlay()
        self._point_at.drop()

    def overlay(self, now: float, intent: Intent) -> Intent:
        """Perform a gesture, or an action of the arms, over whatever the legs do. "stand" ends one."""
        intent, plan = self._checked(intent, over=True)
        if plan:
            self._stream.play_over(self._holding(now, intent, plan), intent.name)
        elif intent.name == STAND:
            self._stream.end_overlay()
        else:
            self._stream.loop_over(intent.name)
        if intent.name != STAND:
            self._composure.hear_command(now)
        self._overlaid = intent
        return intent

    def end_overlay(self, now: float) -> None:
        self._stream.end_overlay()

    def check_clip(self, clip: PlayableClip) -> None:
        self._envelope.check_clip(clip)
        if self._is_steered:
            raise PamorError("A clip needs the whole body, and cmd_vel has the legs")

    def play_clip(self, now: float, clip: PlayableClip) -> None:
        self.check_clip(clip)
        self._stand()
        self._stream.play_clip(clip)

    def schedule(self, layer: Layer, start: float, plan: Plan) -> None:
        """The plan's first frame is due at `start`. It replaces what the layer had from then on."""
        self._stream.schedule(layer, start, plan)

    def clear(self, layer: Layer) -> None:
        self._stream.clear(layer)

    def scheduled_until(self, layer: Layer) -> float:
        return self._stream.scheduled_until(layer)

    def hear_stick(self) -> None:
        """`target` comes from a person who holds a deadman, and who expects it to show at once."""
        if (mood := self._felt_mood()) == Mood(*self.target):  # a performance may have its own
            self._composure.follow_stick(mood)

    def follow_speech(self, now: float, score: Score) -> None:
        """Gesture to what the voice is about to say."""
        if score.turn:
            self._stream.check_follows_plans()
            self._composure.hear_command(now)
        self._speech.hear(now, score)
        self._gesticulate(now)

    def mirror(self, now: float, joints: Mapping[str, float]) -> None:
        """Take this pose with the arms and trunk, until the stream of poses lapses or one is empty."""
        self._stream.check_follows_plans()
        self._mirroring.hear(now, joints)
        self._is_retargeted |= bool(joints)

    def drive(self, now: float, velocity: Velocity) -> None:
        """Walk at this velocity, until half a second passes without another."""
        cmd_vel, command = self._locomotion.cmd_vel, None
        try:
            if (command := checked_velocity(velocity, self._settings.cruising_speed)) is not None:
                cmd_vel.hear(now, command)
                self._stream.check_follows_plans()
                self._envelope.check_allowed(gait_for(command))
        except PamorError:
            command = None
            raise
        finally:
            if command is None:
                cmd_vel.drop()
            self._is_retargeted |= self._is_steered != (command is not None)
            self._follow_cmd_vel(now)

    def look_at(self, now: float, target: Target) -> None:
        self.check_aim(is_pointing=False, is_later=True)
        self._look_at.hear(now, target)

    def point_at(self, now: float, target: Target) -> None:
        self.check_aim(is_pointing=True, is_later=True)
        self._point_at.hear(now, target)

    def check_aim(self, is_pointing: bool, is_later: bool = False) -> None:
        """Raise PamorError if it may not look or point; and unless that `is_later`, if it cannot at present."""
        if self._settings.arms_only and not is_pointing:
            raise PamorError("look_at needs the waist, and this is arms-only mode")
        self._envelope.check_allowed("point" if is_pointing else LOOK)
        if self._stream.is_playing_clip and not is_later:
            raise PamorError("The robot cannot look or point during a clip")

    def stop_aiming(self, is_pointing: bool) -> None:
        (self._point_at if is_pointing else self._look_at).drop()

    def locate(self, now: float, odometry: Odometry) -> None:
        self._locomotion.locate(now, odometry)

    def observe(self, now: float, executed: Affect | Mood) -> None:
        if self.closed_loop:
            self._loop.observe(now, executed)

    def stop(self, now: float) -> None:
        """Stand, with nothing laid over it."""
        for streamed in (self._locomotion.cmd_vel, self._look_at, self._point_at):
            streamed.drop()
        self._stand()
        self._speech.stop()
        self._mirroring.stop()
        for layer in Layer:
            self._stream.clear(layer)
        self._composure.begin(self._felt_mood(), now + STILL_AFTER_STOP)
        if self._idle:
            self._idle.interrupt(now, is_stop=True)

    def restart(self) -> None:
        """Meet the tracker again at a stand."""
        self._locomotion.cmd_vel.drop()
        self._look_at.drop()
        self._point_at.drop()
        self._speech.stop()
        self._mirroring.stop()
        self._stand()
        for layer in Layer:
            self.clear(layer)
        self._composure.restart(self._felt_mood(), self._now)
        self._loop.reset(STAND)  # a tracker that did not follow has made the correction grow
        self._steer()
        for part in (self._stream, self._narrowing, self._glide, self._gaze, self._clearing):
            part.restart()
        self.carriage.restart()
        self._stream_id = uuid4().hex
        if self._idle:
            self._idle.interrupt(self._now)

    def window(self, now: float) -> Window:
        self._now, self._is_retargeted, stream = now, False, self._stream
        velocity = self._walk(now)
        look, point = (self._seen(now, streamed.get(now)) for streamed in (self._look_at, self._point_at))
        self._gesticulate(now)
        self._follow_mirror(now)
        self._fidget(now, is_free=self.may_idle and look is None and point is None)
        self._steer()
        window = stream.window(now)
        frames = [stream.played, *stream.due]
        is_layered = any(frame.layer for frame in frames)
        qpos = self.carriage.applied(window.qpos, stream.frames_played, self._free_joints(now))
        qpos = self._narrowing.applied(qpos, frames, stream.frames_played)
        if self._settings.arms_only:
            qpos = self._glide.applied(qpos, stream.frames_played, velocity)
        qpos = self._gaze.applied(qpos, frames, stream.frames_played, look, point)
        qpos = self._clearing.applied(qpos, stream.frames_played, self._narrowing.is_narrowing)
        window = Window(window.stamp, qpos, self._stream_id)

        x, y, _ = window.qpos[0, body.POSITION].tolist()
        self._locomotion.reference = Odometry(x, y, to_euler(window.qpos[0, body.QUATERNION]).item(2))
        if self._is_busy:
            self._rests_at = now + (_AFTER_GESTURE if self.is_gesturing and stream.legs == STAND else _AFTER_ACTION)
        if not stream.overlay:
            self._overlaid = None
        self._loop.sent(window, is_layered or look is not None or point is not None)
        return window

    @property
    def _is_busy(self) -> bool:
        return self._stream.legs != STAND or self._stream.overlay is not None or self._is_steered

    def _free_joints(self, now: float) -> Array:
        """Those that may take a style's carriage. A clip has its own, and a gesture or speech may use both arms."""
        if self.carriage.is_plain or self._stream.is_playing_clip:
            return NO_JOINTS
        if self._stream.overlay or now < max(map(self.scheduled_until, (Layer.SPEECH, Layer.HELD))):
            return TRUNK_ALONE
        return self.carriage.free_joints(self._stream.legs)

    def _holding(self, now: float, intent: Intent, plan: Plan) -> Plan:
        """What to play of a plan. If its pose is to be held, that is the way in, unless the robot is on it already."""
        if not intent.hold:
            return plan
        plan = way_in(plan)
        self.schedule(Layer.HELD, now, held(plan, HOLD_FRAMES))
        is_under_way = self.is_gesturing and self._overlaid and self._overlaid.name == intent.name
        return held(plan, 1) if is_under_way else plan

    def _new_idle(self) -> Idle | None:
        return Idle(self._settings, self._envelope) if self._settings.expressive_idle and self._follows_plans else None

    def _check_running(self) -> None:
        legs, overlay = self._stream.legs, self._stream.overlay
        if not self._is_steered:
            self._envelope.check(legs)
        elif legs != STAND:  # a steered gait can go as slowly as it must
            self._envelope.check_allowed(legs)
        if overlay and isinstance(overlay.content, PlayableClip):
            self._envelope.check_clip(overlay.content)
        elif overlay:
            self._envelope.check_allowed(overlay.name)

    def _checked(self, intent: Intent, over: bool) -> tuple[Intent, Plan | None]:
        if intent.action:
            self._envelope.check(intent.name)
            if over and intent.action.needs_legs:
                raise PamorError(f"{intent.name!r} needs the legs, {self._legs_are_taken}")
            if intent.distance or intent.angle:
                self._stream.check_follows_plans()
                if intent.name not in DIRECTIONS:
                    raise PamorError(f"{intent.name!r} cannot be given a distance or an angle")
            return intent.at_usual_tempo() if over and intent.tempo != 1 else intent, None
        self._stream.check_follows_plans()
        if over and intent.gesture and intent.gesture.needs == "legs":
            raise PamorError(f"{intent.name!r} needs the legs, {self._legs_are_taken}")
        try:
            return intent, self._envelope.planned(intent)
        except RecipeError:
            if intent.tempo <= 1:
                raise
            return self._checked(intent.at_usual_tempo(), over)

    @property
    def _legs_are_taken(self) -> str:
        return "and cmd_vel has them" if self._is_steered else "so it cannot be done during something else"

    def _stand(self) -> None:
        self._stream.perform(STAND)
        self._locomotion.end_travel()
        self._is_steered, self._overlaid = False, None
        self._lapses_at, self._added_arousal = math.inf, 0.0
        self._mood = None

    def _follow_cmd_vel(self, now: float) -> None:
        """Take the legs for it, or give them back. What the arms are doing goes on."""
        is_steered, stream = self._locomotion.cmd_vel.get(now) is not None, self._stream
        if is_steered and not self._is_steered:
            gesture = self._overlaid and self._overlaid.gesture
            if self.is_travelling:
                self.travel_failure = "cmd_vel took over"
            if stream.is_playing_clip or (gesture and gesture.needs == "legs"):
                stream.end_overlay()
            elif stream.legs != STAND and not self.actions[stream.legs].needs_legs:
                stream.loop_over(stream.legs)
            self._locomotion.end_travel()
            self._lapses_at, self._added_arousal, self._mood = math.inf, 0.0, None
        if is_steered != self._is_steered:
            stream.change_legs(STAND)
        self._is_steered = is_steered

    def _walk(self, now: float) -> Array | None:
        """Choose the gait, if `cmd_vel` or a travel has the legs. Returns the velocity that is wanted of it."""
        self._follow_cmd_vel(now)
        if now >= self._lapses_at:
            if self.is_travelling:
                self.travel_failure = f"It took longer than travel_timeout, {self._settings.travel_timeout:g} s"
            self._stand()
        if self._is_steered and self._stream.frames_played < _SETTLING_FRAMES:
            return None
        try:
            stride = self._locomotion.stride(now, self._wanted_mood()[1])
        except PamorError as error:
            self.travel_failure, stride = str(error), Stride()
        if stride is None:
            return None
        if not self._settings.arms_only:
            self._stream.change_legs(stride.gait, stride.within_reach)
        if not (self._is_steered or self.is_travelling):
            self._lapses_at, self._added_arousal, self._mood = math.inf, 0.0, None
        return stride.velocity

    def _seen(self, now: float, target: Target | None) -> Sight | None:
        """A clip is performed as it is."""
        odometry = self._locomotion.odometry(now)
        return target.seen_from(odometry) if target and odometry and not self._stream.is_playing_clip else None

    def _gesticulate(self, now: float) -> None:
        if due := self._speech.next(now, Mood(*self.target)):
            self.schedule(Layer.SPEECH, *due)

    def _follow_mirror(self, now: float) -> None:
        if due := self._mirroring.next(now):
            self.schedule(Layer.MIRROR, *due)
        elif not self._mirroring.is_following(now):
            self.clear(Layer.MIRROR)

    def _fidget(self, now: float, is_free: bool) -> None:
        if not self._idle:
            return
        is_taken = now < max(map(self.scheduled_until, (Layer.SPEECH, Layer.HELD, Layer.MIRROR)))
        if not is_free or self._is_busy or self.is_travelling or is_taken:
            self._idle.interrupt(now)
            self.clear(Layer.IDLE)
        elif due := self._idle.next(now, Mood(*self.target)):
            self.schedule(Layer.IDLE, *due)

    def _felt_mood(self) -> Mood:
        return Mood(*((self._overlaid and self._overlaid.mood) or self._mood or self.target))

    def _wanted_mood(self) -> Mood:
        mood = self._felt_mood()
        if self._added_arousal:
            return mood._replace(arousal=min(max(mood.arousal + self._added_arousal, -1.0), 1.0))
        return mood

    def _steer(self) -> None:
        self._loop.follow(self.action)
        arousal = self._envelope.highest_arousal(self._stream.legs, self._is_steered)
        lowest, highest = (*LOWEST_AFFECT, -MOST_DOMINANCE), (HIGHEST_AFFECT.valence, arousal, MOST_DOMINANCE)
        mood = np.add(self._wanted_mood(), self.closed_loop * self._loop.mood_correction)
        if self._is_steered and not self._settings.arms_only:  # the loop would take a change of speed for one of mood
            mood[1] = self._wanted_mood().arousal
        is_busy = self._is_busy or self.is_travelling or self._now < max(map(self.scheduled_until, Layer))
        shown = self._composure.shown(self._now, self._felt_mood(), is_busy)
        mood += shown - self._felt_mood()
        felt = np.minimum(shown, (math.inf, self._envelope.highest_arousal(STAND), math.inf))
        self._stream.steer(np.clip(mood, lowest, highest), felt)
