"""An endless motion, generated a window ahead of the playhead and generated again when the command changes.

An action has the legs. Over it lies at most one layer: a gesture or a looping action of the arms, or else a schedule.
Over a stand, a layer's plan moves the whole body on planted feet. Over any other action it moves only the arms.
"""

import math
from dataclasses import replace

import numpy as np

from pamor_core.affect.manner import emotion_shares
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.actions import STAND
from pamor_core.motion.clip import PlayableClip
from pamor_core.motion.repertoire import Skill
from pamor_core.motion.window import FPS, WINDOW_FRAMES, Window
from pamor_core.robot import body, kinematics
from pamor_core.robot.rotations import from_euler, to_euler
from pamor_generator.model import features, hands
from pamor_generator.model.features import HISTORY_FRAMES, JOINTS
from pamor_generator.model.frame import ClipProgress, Frame, LoopProgress, Performance, PlanProgress
from pamor_generator.model.playback import Playback
from pamor_generator.model.priors import AFFECT_SIZE, PLAN_FRAMES, VARIATIONS, PriorInputs, Priors
from pamor_generator.model.rendition import GestureRendition, Guide, ScheduledRendition, bounded
from pamor_generator.model.schedule import Layer, layered_schedules
from pamor_generator.model.stance import Stance, is_at_rest
from pamor_generator.model.wandering import Wandering
from pamor_generator.plan.channels import VELOCITY, Plan, free_frames
from pamor_generator.plan.liveliness import enlivened
from pamor_generator.settings import Guidance

_REPLAN_BEYOND = 0.08  # a smaller change of affect waits for the next window
_REPLAN_VELOCITY = 0.12  # m/s or rad/s, likewise
_LONGEST_CATCH_UP = 2 * WINDOW_FRAMES
_RESTING_FRAMES = 2  # open every stream, whatever is commanded: the tracker joins only one that begins at rest
_LONGEST_WAIT = 40  # frames, for the feet to come to rest before a plan
_GUARDED_FRAMES = 24  # after a plan, in which the way back is kept out of the body
_POSING = 0.3  # of an emotion's own manner, from which the way to its pose is kept out of the body too
# The share of the IK's correction that the model sees during a plan. With none the two drift apart, and with all of
# it the elbow wobbles from window to window.
_FED_BACK = 0.5
# After a restart nobody expects the arms to move, so they creep from the default pose to the mood's: rad in a frame.
_SETTLING_FRAMES, _SETTLING_STEP = 40, 0.15 / FPS
_ARMS = slice(JOINTS.start + body.ARMS.start, JOINTS.stop)
_STILL = features.to_features(np.stack([kinematics.STANDING] * 2), 1.0)[0]


def _may_drift(skill: Skill) -> bool:
    """Whether it uses the legs and is meant to keep its heading. A gait that covers no ground is a turn."""
    return (skill.steps and max(skill.speeds) > 0.05) if skill.action.travels else skill.action.needs_legs


class Stream:
    """Begins standing at the origin, facing +x. Times are seconds on any one clock."""

    def __init__(self, priors: Priors, seed: int | None = None, guidance: Guidance | None = None) -> None:
        self._priors, self._guidance = priors, guidance or Guidance()
        self._rng = np.random.default_rng(seed)
        self._wandering = Wandering(self._rng)
        self._affect = self._planned_affect = np.zeros(AFFECT_SIZE)
        self._felt = np.zeros(3)
        self._schedules = layered_schedules()
        self._overlay: Performance | None = None
        self._velocity: Array | None = None
        self._unasked: Performance | None = None  # the stand after a restart, until the mood changes
        self._begin(kinematics.STANDING)

    @property
    def action(self) -> str:
        """The name of what the legs do; but over a stand, that of a gesture or a clip until it has finished."""
        return (self._overlay if self._overlay and self.legs == STAND else self._action).name

    @property
    def legs(self) -> str:
        return self._action.name

    @property
    def overlay(self) -> Performance | None:
        """The gesture, clip or action of the arms, until a `window` finds that its last frame has been played."""
        return self._overlay

    @property
    def is_playing(self) -> bool:
        """Whether the overlay is one that ends by itself."""
        return self._overlay is not None and not isinstance(self._overlay.content, Skill)

    @property
    def is_playing_clip(self) -> bool:
        return self._overlay is not None and isinstance(self._overlay.content, PlayableClip)

    @property
    def cycles(self) -> float:
        """How many have been played of the overlay's loop, or else of the action's."""
        for progress in (self.played.layer, self.played.action):
            if isinstance(progress, LoopProgress) and progress.source is (self._overlay or self._action):
                return progress.cycles
        return 0.0

    @property
    def is_outdated(self) -> bool:
        """Whether the command has changed since the unplayed frames were generated."""
        return self._changed or bool(np.abs(self._affect - self._planned_affect).max() > _REPLAN_BEYOND)

    @property
    def played(self) -> Frame:
        """The frame before the last window's first."""
        return self._frames[HISTORY_FRAMES - 1]

    @property
    def due(self) -> list[Frame]:
        """The last window's frames."""
        return self._frames[HISTORY_FRAMES:][:WINDOW_FRAMES]

    @property
    def target(self) -> Array | None:
        """The restyled channels [25] that the last window's first frame follows; None outside a plan."""
        return self.due[0].target

    def perform(self, action: str) -> None:
        """Change to a listed action, which ends the overlay. The current action simply goes on."""
        self.change_legs(action)
        self.end_overlay()

    def change_legs(self, action: str, velocity: Array | None = None) -> None:
        """Change the action under the overlay. A gait is asked for that `velocity`, in place of its mood's."""
        if action != self.legs:
            self._choose(action)
        planned = self._frames[-1].velocity
        if planned is None or velocity is None:
            self._changed |= planned is not velocity
        else:
            self._changed |= bool(np.abs(velocity - planned).max() > _REPLAN_VELOCITY)
        self._velocity = velocity

    def play(self, plan: Plan, name: str = "plan") -> None:
        """Perform a plan once, in the mood in force, and then stand. The feet come to rest first, and stay planted."""
        self.check_follows_plans()
        self._choose(STAND)
        self._overlay = Performance(name, enlivened(plan, self._rng), waits=True)

    def play_clip(self, clip: PlayableClip) -> None:
        """As `play`, for frames that are performed as they are."""
        self._choose(STAND)
        self._overlay = Performance(clip.name, clip, waits=True)

    def play_over(self, plan: Plan, name: str = "plan") -> None:
        """Perform a plan once, over whatever the legs do."""
        self.check_follows_plans()
        self._overlay, self._changed = Performance(name, enlivened(plan, self._rng)), True

    def loop_over(self, action: str) -> None:
        """Perform the arms' part of an action over whatever the legs do."""
        skill = self._skill_of(action)
        if not (self._overlay and self._overlay.content is skill):
            self._overlay, self._changed = Performance(action, skill, int(self._rng.integers(skill.takes))), True

    def end_overlay(self) -> None:
        self._changed |= self._overlay is not None
        self._overlay = None

    def schedule(self, layer: Layer, start: float, plan: Plan) -> None:
        """The plan's first frame is due at `start`. It replaces what the layer had from then on."""
        self.check_follows_plans()
        self._schedules[layer].put(start * FPS, plan, start * FPS if math.isnan(self._origin) else self._time(0))
        is_seen = start * FPS <= self._time(len(self._frames)) + PLAN_FRAMES[-1]
        self._changed |= is_seen and not self._overlay and self._shows(layer)

    def clear(self, layer: Layer) -> None:
        schedule = self._schedules[layer]
        schedule.clear()
        self._changed |= any(frame.layer and frame.layer.source is schedule for frame in self._frames[HISTORY_FRAMES:])

    def scheduled_until(self, layer: Layer) -> float:
        return self._schedules[layer].end / FPS

    def check_follows_plans(self) -> None:
        if not self._priors.follows_plans:
            raise PamorError(
                f"The model {self._priors.path} performs only its actions, as it was trained without plans. "
                "For gestures and steering, use the model that ships, or teach your actions to that one"
            )

    def steer(self, affect: Array, felt: Array | None = None) -> None:
        """The valence, arousal and, optionally, dominance that an action is to measure.

        `felt` [3] is the mood itself, where `affect` has been corrected or capped. It chooses the emotion's own manner.
        """
        if not np.isfinite(affect).all():
            raise PamorError(f"The affect must be finite, not {affect}")
        affect = np.append(affect, 0.0)[:3]
        self._felt = affect if felt is None else felt
        self._affect = np.concatenate([affect, emotion_shares(self._felt)])
        if np.abs(self._affect - self._planned_affect).max() > _REPLAN_BEYOND:
            self._unasked = None

    def restart(self) -> None:
        """Stand in the default pose, where the motion has got to."""
        last, standing = self.played.qpos, kinematics.STANDING.copy()
        standing[:2] = last[:2]
        standing[body.QUATERNION] = from_euler(to_euler(last[body.QUATERNION]) * [0, 0, 1])
        self._begin(standing)
        self._unasked, self._planned_affect = self._action, self._affect

    def window(self, now: float) -> Window:
        """The next 8 frames. The first is due within a frame of `now`."""
        self._advance(now)
        if self.is_outdated:
            del self._frames[HISTORY_FRAMES + max(_RESTING_FRAMES - self.frames_played, 0) :]
        while len(self._frames) < HISTORY_FRAMES + WINDOW_FRAMES:
            self._generate()
        return Window(self._time(HISTORY_FRAMES) / FPS, np.array([frame.qpos for frame in self.due]))

    def _begin(self, qpos: Array) -> None:
        self._choose(STAND)
        self._overlay = None
        for schedule in self._schedules.values():
            schedule.clear()
        still = features.to_features(np.stack([qpos, qpos]), self._skill.cycles_per_second[0])[0]
        # The frames just played, then those that are due.
        self._frames = [Frame(qpos, still)] * (HISTORY_FRAMES + _RESTING_FRAMES)
        self._origin, self._since_origin = math.nan, 0
        self.frames_played = 0
        self._anchor = qpos  # where the action began, or was last steered

    def _skill_of(self, action: str) -> Skill:
        if action not in self._priors.repertoire.skills:
            raise PamorError(f"This model has no action {action!r}; it has {', '.join(self._priors.repertoire.skills)}")
        return self._priors.repertoire.skills[action]

    def _choose(self, action: str) -> None:
        self._skill = self._skill_of(action)
        self._action = Performance(action, self._skill)
        self._wandering.begin(self._skill)
        self._velocity = None
        self._changed = True

    def _time(self, index: int) -> float:
        """When that one of `_frames` is due, in frames."""
        return self._origin * FPS + self._since_origin + index - HISTORY_FRAMES

    def _advance(self, now: float) -> None:
        elapsed = (now - self._origin) * FPS - self._since_origin
        if not -WINDOW_FRAMES < elapsed < _LONGEST_CATCH_UP:  # the first call, a long stall or a step of the clock
            self._origin, self._since_origin = now, 0
            return
        for _ in range(math.ceil(elapsed - 1e-6)):
            if len(self._frames) == HISTORY_FRAMES:
                self._generate()
            del self._frames[0]
            self._since_origin += 1
            self.frames_played += 1
            if self.played.finished is self._overlay:
                self._overlay = None

    def _generate(self) -> None:
        history = self._frames[-HISTORY_FRAMES:]
        last, layer = history[-1], self._layer(history)
        seen = np.array([frame.features for frame in history])
        share = _FED_BACK if isinstance(layer, PlanProgress) and last.layer is layer else 1.0
        seen[:, JOINTS] += share * ([frame.qpos[body.ANGLES] for frame in history] - seen[:, JOINTS])
        if isinstance(layer, ClipProgress):
            frames = self._of_clip(layer)
        elif isinstance(layer, PlanProgress):
            frames = self._of_plan(seen, last, layer, planted=self._can_plant(history))
        else:
            frames = self._of_action(seen, last, arms=layer)
        self._frames += [replace(frame, finished=frame.finished or last.finished) for frame in frames]
        self._changed, self._planned_affect = False, self._affect

    def _layer(self, history: list[Frame]) -> PlanProgress | ClipProgress | LoopProgress | None:
        """Where the layer that is to be shown has got to, at the last frame."""
        last, overlay, mood = history[-1], self._overlay, bounded(self._felt)
        if overlay and last.finished is not overlay:
            if last.layer and last.layer.source is overlay:
                return last.layer
            if overlay.waits and self.legs == STAND and not self._can_plant(history):
                return None
            if isinstance(overlay.content, Skill):
                return LoopProgress(overlay, 0.0)
            if isinstance(overlay.content, PlayableClip):
                return ClipProgress(overlay, Playback(overlay.content, last.qpos), 0)
            gesture = GestureRendition(overlay.content, last.qpos, mood)
            return PlanProgress(overlay, gesture, gesture.first_time, mood)
        time = self._time(len(self._frames) - 1)
        for layer, schedule in self._schedules.items():
            if self._shows(layer) and schedule.start - PLAN_FRAMES[-1] <= time < schedule.end - 1:
                if isinstance(last.layer, PlanProgress) and last.layer.source is schedule:
                    return last.layer if abs(last.layer.time - time) < 0.5 else replace(last.layer, time=time)
                return PlanProgress(schedule, ScheduledRendition(schedule, last.qpos, mood, time), time, mood)
        return None

    def _shows(self, layer: Layer) -> bool:
        return self.legs == STAND or (layer is not Layer.IDLE and self._skill.steps)

    def _can_plant(self, history: list[Frame]) -> bool:
        last = history[-1]
        if self.legs != STAND:
            return False
        waited = last.action is not None and last.action.source is self._action and last.age >= _LONGEST_WAIT
        return bool(last.stance) or waited or (not last.stepping and is_at_rest(np.array([f.qpos for f in history])))

    def _of_action(
        self, history: Array, last: Frame, arms: LoopProgress | None = None, guide: Guide | None = None
    ) -> list[Frame]:
        skill, wandering, progress = self._skill, self._wandering, last.action
        if entering := progress is None or progress.source is not self._action:
            progress = self._entry(last)
        if entering or self._velocity is not None:
            self._anchor = last.qpos
        assert progress
        plan = guide.plan.copy() if guide else free_frames(len(PLAN_FRAMES))
        if self._velocity is not None:
            plan[:, VELOCITY] = self._velocity
        wandering.wander(skill, progress.phase)
        inputs = PriorInputs(skill, wandering.take, self._affect, wandering.variation, progress.phase, plan)
        sampled = self._sample(history, inputs)
        if self._unasked is self._action and not guide and last.age < _SETTLING_FRAMES:
            sampled[:, _ARMS] = features.slowed(sampled[:, _ARMS], history[-1, _ARMS], _SETTLING_STEP)
        layers: list[LoopProgress] | list[None] = [None] * WINDOW_FRAMES
        if arms:
            sampled[:, _ARMS], layers = self._arms_of_loop(history, arms)
        qpos = features.to_qpos(sampled, last.qpos, skill.action.travels)
        if _may_drift(skill):
            qpos = features.without_drift(qpos, last.qpos, self._anchor, skill.action.travels)
        is_posed = bool(arms or guide or self._affect[3:].sum() > _POSING)
        if is_posed or last.guarded:
            qpos = hands.corrected(qpos, history[-1], last.qpos, guide)
        age, guarded = 0 if entering else last.age, _GUARDED_FRAMES + WINDOW_FRAMES if is_posed else last.guarded
        return [
            Frame(*row, stepping=skill.steps, velocity=self._velocity, age=age + step, guarded=max(guarded - step, 0))
            for step, row in enumerate(
                zip(qpos, sampled, _looped(progress, skill, sampled, wandering.pace), layers, strict=True), start=1
            )
        ]

    def _entry(self, last: Frame) -> LoopProgress:
        """An action starts at its beginning, and a gait that follows another in step."""
        in_step = last.action and last.stepping and self._skill.steps
        return LoopProgress(self._action, last.action.phase if last.action and in_step else 0.0)

    def _arms_of_loop(self, history: Array, progress: LoopProgress) -> tuple[Array, list[LoopProgress]]:
        """The action is sampled on standing legs, which is how the model knows it."""
        skill, standing = progress.source.content, np.tile(_STILL, (HISTORY_FRAMES, 1))
        assert isinstance(skill, Skill)
        standing[:, _ARMS] = history[:, _ARMS]
        inputs = PriorInputs(skill, progress.source.take, self._affect, self._wandering.variation, progress.phase)
        sampled = self._sample(standing, inputs)
        return sampled[:, _ARMS], _looped(progress, skill, sampled, 1.0)

    def _of_plan(self, history: Array, last: Frame, progress: PlanProgress, planted: bool) -> list[Frame]:
        guide = progress.rendition.guide(progress.time, progress.mood, self._felt)
        if planted:
            stance = last.stance or Stance(last.qpos)
            sampled = self._sample(history, PriorInputs(None, 0, self._affect, np.zeros(VARIATIONS), 0.0, guide.plan))
            qpos = stance.to_qpos(sampled)
            qpos = hands.corrected(qpos, history[-1], last.qpos, guide)
            frames = [Frame(*row, stance=stance, guarded=_GUARDED_FRAMES) for row in zip(qpos, sampled, strict=True)]
        else:
            guide = guide.of_the_hands()
            rows = zip(self._of_action(history, last, guide=guide), guide.trunks, strict=True)
            frames = [replace(frame, trunk=trunk) for frame, trunk in rows]
        frames = [
            replace(frame, layer=replace(progress, time=time, mood=mood), target=target)
            for frame, time, mood, target in zip(frames, guide.times.tolist(), guide.moods, guide.targets, strict=True)
        ]
        return self._ended(frames, int(np.searchsorted(guide.times, progress.rendition.last_time)))

    def _of_clip(self, progress: ClipProgress) -> list[Frame]:
        last, (qpos, own) = self._frames[-1], progress.playback.window(progress.index)
        qpos = hands.corrected(qpos, last.features, last.qpos)
        rows = enumerate(zip(qpos, own, strict=True), start=progress.index + 1)
        frames = [Frame(*row, layer=replace(progress, index=index), guarded=_GUARDED_FRAMES) for index, row in rows]
        return self._ended(frames, len(progress.playback) - progress.index - 1)

    def _ended(self, frames: list[Frame], last: int) -> list[Frame]:
        """Up to the overlay's `last` frame, if that is among them."""
        return frames if last >= len(frames) else [*frames[:last], replace(frames[last], finished=self._overlay)]

    def _sample(self, history: Array, conditions: PriorInputs) -> Array:
        noise = self._rng.standard_normal(self._priors.latent_size)
        sampled = self._priors.sample(history, conditions, self._guidance, noise)
        if not np.isfinite(sampled).all():
            raise PamorError(f"The model {self._priors.path} produced a NaN")
        sampled[:, JOINTS] = features.within_limits(sampled[:, JOINTS], history[-1, JOINTS])
        return sampled


def _looped(progress: LoopProgress, skill: Skill, sampled: Array, pace: float) -> list[LoopProgress]:
    # The floor under the rate is why no action can stall.
    rates = np.clip(np.exp(sampled[:, features.LOG_RATE]), *skill.cycles_per_second)
    advances = (pace * np.cumsum(rates) / FPS).tolist()
    return [replace(progress, phase=progress.phase + each, cycles=progress.cycles + each) for each in advances]
