"""Fill the cube of moods with restyled takes, and label each by measuring it."""

import math
import zlib
from dataclasses import dataclass, replace
from itertools import product
from operator import itemgetter

import numpy as np
from scipy.stats import qmc

from pamor_core.affect import cues
from pamor_core.affect.manner import EMOTION_MOODS, EMOTIONS, emotion_shares, manner_of
from pamor_core.arrays import Array
from pamor_core.motion.repertoire import COMMON_DOMINANCE, SPEED_AROUSALS, Scale, log_energy
from pamor_core.motion.window import FPS
from pamor_generator.model.features import HISTORY_FRAMES, to_features
from pamor_generator.model.priors import HIGHEST_AFFECT, LOWEST_AFFECT, MOST_DOMINANCE, VARIATIONS
from pamor_training.corpus.loop import Loop
from pamor_training.corpus.style import styled
from pamor_training.corpus.takes import Material, Take

DEVIATIONS_TO_THE_EDGE = 1.6
TAIL_FRAMES = 32  # past one cycle, so that a window can start anywhere in it
_STYLE_RANGE = (-2.0, -2.7, -1.8), (2.6, 1.7, 1.5)  # a style is the mood whose manner is put on a take
_NOMINAL_STYLES = np.array([*product(*[(0.0, -0.685, 0.685)] * 2, [0])])  # the first is neutral
_BEARING_STYLES = np.array([*product((-0.9, 1.0), (-1.0, 0.8), (-0.9, 0.9))])
_PROBES = np.r_[_NOMINAL_STYLES, _BEARING_STYLES]
_PLAIN, _PURE = np.zeros(len(EMOTIONS)), np.eye(len(EMOTIONS))  # shares: of no emotion, and of each alone
_SPAN_DISCOUNT = 0.6  # of the span's slope. With all of it, hands that are drawn in would read as dominant.
_TRIMMED = np.array([0.1, 0.1, 0.45])  # of an emotion's excess, which can be taken back without spoiling its look
_MOST_TRIES, _NEAR_ENOUGH = 3, 0.3  # at a mood; and the distance from it that will do
_WITHOUT_DOMINANCE = 0.3  # of the moods
_NEAR_AN_EMOTION = 0.45  # of the moods
_STRAYING = np.array([0.2, 0.25, 0.35])  # the deviation of what the affect loop adds to a mood
_HELD_BACK = 0.3  # of the moods near an emotion, whose arousal is lowered as the envelope may do


@dataclass(frozen=True)
class Clip:
    """A little over one cycle of one take in one mood. Frame `HISTORY_FRAMES - 1` is at phase 0."""

    take: int
    affect: Array  # the measured mood [3], and then the shares of the `EMOTIONS`
    variation: Array
    cycles_per_second: float
    features: Array  # [T, 38]


@dataclass(frozen=True)
class Labelled:
    scale: Scale
    clips: list[Clip]
    held_out: list[Clip]
    mean_cues: Array  # [clips, 7]
    speeds: tuple[float, ...]  # m/s, at most, at `SPEED_AROUSALS`


def label(material: Material, variants: int) -> Labelled:
    """`variants` moods of each take. Styles are aimed at an even spread of affect, and labelled by what they hit."""
    training = [index for index, take in enumerate(material.takes) if not take.held_out]
    scale, stylists = calibrate(material)
    clips, held_out, mean_cues, speeds = [], [], [], []
    rng = np.random.default_rng(zlib.crc32(material.action.name.encode()))
    for index, (take, stylist) in enumerate(zip(material.takes, stylists, strict=True)):
        for mood, shares in zip(*drawn_moods(variants // 8 if take.held_out else variants, rng), strict=True):
            variation = rng.uniform(-1, 1, VARIATIONS)
            loop, measured = aimed(material, take, scale, stylist, mood, shares, variation)
            frames = np.arange(-HISTORY_FRAMES, math.ceil(loop.seconds * FPS) + TAIL_FRAMES)
            features = to_features(loop.play(frames / FPS / loop.seconds), 1 / loop.seconds).astype(np.float32)
            affect = np.r_[scale.mood(measured) - stylist.exaggeration(shares), shares]
            if take.held_out:
                held_out.append(Clip(0, affect, variation, 1 / loop.seconds, features))
                continue
            clips.append(Clip(training.index(index), affect, variation, 1 / loop.seconds, features))
            mean_cues.append(measured)
            speeds.append(np.hypot(*loop.travel[:2]) / loop.seconds)
    arousals = np.array([clip.affect[1] for clip in clips])
    fastest = (
        np.max(speeds, where=arousals <= max(level + 0.1, arousals.min()), initial=0) for level in SPEED_AROUSALS
    )
    return Labelled(scale, clips, held_out, np.array(mean_cues), tuple(map(float, fastest)))


@dataclass(frozen=True)
class Stylist:
    """Which style makes one take measure as a given mood.

    An emotion's own manner is larger than its place in the cube. In full it is trimmed only a little, and its
    `exaggeration` is kept out of the label. A part of it is trimmed wholly,
    so that the moods between the emotions measure as they are commanded.
    """

    weights: Array  # of the mood's `_terms`
    excess: Array  # [emotions, 3]: what each emotion's manner measures beyond its mood

    def style(self, mood: Array, shares: Array) -> Array:
        aimed = _terms(mood + self.exaggeration(shares) - shares @ self.excess) @ self.weights
        style: Array = np.clip(aimed + shares @ (EMOTION_MOODS - _terms(EMOTION_MOODS) @ self.weights), *_STYLE_RANGE)
        return style

    def exaggeration(self, shares: Array) -> Array:
        beyond: Array = shares**3 @ (self.excess - np.clip(self.excess, -_TRIMMED, _TRIMMED))
        return beyond


def calibrate(material: Material) -> tuple[Scale, list[Stylist]]:
    """The action's scale and each take's stylist, from a few trial styles."""

    def probe(styles: Array, shares: Array, take: Take) -> Array:
        return np.array([_mean_cues(restyle(material, take, *each)) for each in zip(styles, shares, strict=True)])

    takes = material.takes
    plain = np.array([probe(_PROBES, np.tile(_PLAIN, (len(_PROBES), 1)), take) for take in takes])
    pure = np.array([probe(EMOTION_MOODS, _PURE, take) for take in takes])
    training = [index for index, take in enumerate(takes) if not take.held_out]
    slowest = max(takes[index].loop.seconds for index in training)
    scale = _relative_scale(plain[training], pure[training], seconds=float(np.clip(1.6 * slowest, 3.0, 6.0)))

    return scale, [
        Stylist(_fitted(moods), emotional - EMOTION_MOODS)
        for moods, emotional in zip(scale.mood(plain), scale.mood(pure), strict=True)
    ]


def aimed(
    material: Material, take: Take, scale: Scale, stylist: Stylist, mood: Array, shares: Array, variation: Array
) -> tuple[Loop, Array]:
    """The take in about that mood, and its mean cues. Where the axes work against each other, it aims again."""
    style, tries = stylist.style(mood, shares), []
    for _ in range(_MOST_TRIES):
        loop = restyle(material, take, style, shares, variation)
        measured = _mean_cues(loop)
        hit = scale.mood(measured) - stylist.exaggeration(shares)
        tries.append((float(np.linalg.norm(mood - hit)), loop, measured))
        if tries[-1][0] < _NEAR_ENOUGH:
            break
        style = np.clip(style + (_terms(mood) - _terms(hit)) @ stylist.weights, *_STYLE_RANGE)
    return min(tries, key=itemgetter(0))[1:]


def _fitted(moods: Array) -> Array:
    """Weights from the `_terms` of the moods that the `_PROBES` measured to their styles, closest on the plane."""
    trust = np.where(_PROBES[:, 2:], 0.4, 1.0)
    weights: Array = np.linalg.lstsq(trust * _terms(moods), trust * _PROBES, rcond=1e-2)[0]
    return weights


def drawn_moods(count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Moods [count, 3] over all that the priors cover, and the shares [count, emotions] of what was wanted of each."""
    cube = qmc.Halton(3, seed=rng).random(count)
    affect = 1.05 * (LOWEST_AFFECT + cube[:, :2] * np.subtract(HIGHEST_AFFECT, LOWEST_AFFECT))
    side = 2 * cube[:, 2] - 1
    # Its ends are drawn most, since it is there that the axes work against each other.
    dominance = np.sign(side) * np.sqrt(np.maximum(np.abs(side) - _WITHOUT_DOMINANCE, 0) / (1 - _WITHOUT_DOMINANCE))
    moods = np.c_[affect, 1.05 * MOST_DOMINANCE * dominance]
    straying = _STRAYING * rng.normal(size=moods.shape)
    wanted = moods - straying

    near = round(_NEAR_AN_EMOTION * count)
    emotions = EMOTION_MOODS[np.resize(rng.permutation(len(EMOTIONS)), near)]
    wanted[:near] = emotions * rng.uniform(0.75, 1.25, (near, 1)) + rng.normal(0, 0.08, (near, 3))
    moods[:near] = wanted[:near] + straying[:near]
    moods[:near, 1] -= (rng.random(near) < _HELD_BACK) * rng.random(near) * (moods[:near, 1] + 1.5)
    order = rng.permutation(count)
    return moods[order], emotion_shares(wanted[order])


def _terms(moods: Array) -> Array:
    """Moods [..., 3] to terms in which a style is about linear. Each end of an axis is a manner of its own."""
    return np.concatenate([np.maximum(moods, 0), np.minimum(moods, 0), np.ones_like(moods[..., :1])], axis=-1)


def restyle(
    material: Material, take: Take, style: Array, shares: Array | None = None, variation: Array | None = None
) -> Loop:
    """The take in the manner of the mood `style` [3]."""
    variation = np.zeros(VARIATIONS) if variation is None else variation
    return styled(take.loop, take.limits, material.steps, manner_of(style, shares), variation)


def _mean_cues(loop: Loop) -> Array:
    """Over a whole number of cycles."""
    frames = round(math.ceil(2.0 / loop.seconds) * loop.seconds * FPS) + 2 * cues.MARGIN
    means: Array = cues.frame_cues(loop.play(np.arange(frames) / FPS / loop.seconds)).mean(axis=0)
    return means


def _relative_scale(probed: Array, emotional: Array, seconds: float) -> Scale:
    """From cues [takes, `_PROBES`, 7] and [takes, emotions, 7]. It is 0 at the neutral style.

    Each cue counts by its spread over all of a take's manners. The sums are scaled so that every take can reach the
    whole plane without an emotion's own manner.
    """
    nominal, borne = np.split(log_energy(probed), [len(_NOMINAL_STYLES)], axis=1)
    values, spread = (each[..., : cues.ENERGY.stop] for each in (nominal, log_energy(emotional)))
    deviations = (values - values.mean(axis=1, keepdims=True)).reshape(-1, values.shape[-1])
    weights = 1 / np.sqrt(spread.var(axis=1).mean(axis=0))
    for axis in (cues.POSTURE, cues.ENERGY):
        weights[axis] /= DEVIATIONS_TO_THE_EDGE * (deviations[:, axis] @ weights[axis]).std()
    scale = Scale(tuple(values[:, 0].mean(axis=0).tolist()), tuple(weights.tolist()), True, seconds, COMMON_DOMINANCE)

    # Dominance is what valence and arousal leave unexplained of its cues, and about 1 at a style of 1.
    # A stoop and open arms explain it in opposite ways, so each has a slope of its own.
    causes = np.zeros((3, len(cues.CUES)))
    causes[0, cues.CUES.index("span")] = causes[1, cues.CUES.index("upright")] = 1
    causes[2, cues.ENERGY] = weights[cues.ENERGY]
    changes = (nominal - nominal[:, :1]).reshape(-1, len(cues.CUES))
    dominance = np.array(COMMON_DOMINANCE[:-1])
    slopes = np.linalg.lstsq(changes @ causes.T, changes @ dominance, rcond=0.02)[0]
    dominance -= (slopes * (_SPAN_DISCOUNT, 1, 1)) @ causes
    dominance /= (borne @ dominance / _BEARING_STYLES[:, 2]).mean()
    return replace(scale, dominance=(*dominance.tolist(), -float((nominal[:, 0] @ dominance).mean())))


def absolute_scale(mean_cues: Array) -> Scale:
    """The paper's scale, from the cues [clips, 7] of every action: z-scores, summed, and divided by 3.

    Energy enters as a logarithm. Most motion is nearly still, so on a linear scale every walk is at the top.
    """
    values = log_energy(mean_cues)
    centre, weights = (each[: cues.ENERGY.stop].tolist() for each in (values.mean(axis=0), 1 / 3 / values.std(axis=0)))
    return Scale(tuple(centre), tuple(weights), True)
