"""The body table as a URDF whose joints are those of `joint_states`. It is for display: it has no masses."""

from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from scipy.spatial.transform import Rotation

from pamor_core.errors import PamorError
from pamor_core.robot import body

_COLOURS = {"black": "0.2 0.2 0.2 1", "metal": "0.7 0.7 0.7 1"}
# The lidar and the depth camera on the torso, as xyz and rpy. Names and places are those of Unitree's URDF.
_SENSORS = {
    "mid360": ("0.0002835 0.00003 0.428434", "3.14159265 0.0511206938 0"),
    "d435": ("0.0576235 0.01753 0.42987", "0 0.830776724 0"),
}


def g1_urdf(mjcf: Path) -> str:
    """Link names and meshes come from MuJoCo Menagerie's g1.xml; the meshes are named by their absolute paths."""
    links, meshes = _read(mjcf)
    order = [links[name] for name in (*body.JOINT_NAMES, "floating_base_joint")]  # so body.PELVIS is the last
    robot = Element("robot", name="g1")
    for name, rgba in _COLOURS.items():
        SubElement(SubElement(robot, "material", name=name), "color", rgba=rgba)
    for link in order:
        _add_link(robot, link, meshes)
    for index, (joint, parent) in enumerate(zip(body.JOINTS, body.PARENTS, strict=True)):
        element = SubElement(robot, "joint", name=body.JOINT_NAMES[index], type="revolute")
        SubElement(element, "parent", link=order[parent].attrib["name"])
        SubElement(element, "child", link=order[index].attrib["name"])
        rpy = Rotation.from_rotvec(joint.mount).as_euler("xyz")
        SubElement(element, "origin", xyz=_numbers(joint.offset), rpy=_numbers(rpy))
        SubElement(element, "axis", xyz=_numbers(axis == joint.axis for axis in "xyz"))
        limits = (*joint.limits, joint.motor.torque, joint.motor.speed)
        SubElement(element, "limit", dict(zip(("lower", "upper", "effort", "velocity"), map(str, limits), strict=True)))
    for name, (xyz, rpy) in _SENSORS.items():
        SubElement(robot, "link", name=f"{name}_link")
        element = SubElement(robot, "joint", name=f"{name}_joint", type="fixed")
        SubElement(element, "parent", link=links["waist_pitch_joint"].attrib["name"])
        SubElement(element, "child", link=f"{name}_link")
        SubElement(element, "origin", xyz=xyz, rpy=rpy)
    ElementTree.indent(robot)
    return ElementTree.tostring(robot, encoding="unicode") + "\n"


def _read(mjcf: Path) -> tuple[dict[str, Element], dict[str, Path]]:
    """Each joint's body, and each mesh's file."""
    try:
        model = ElementTree.parse(mjcf)
    except (OSError, ElementTree.ParseError) as error:
        raise PamorError(f"Cannot read {mjcf}: {error}") from error
    links = {
        joint.get("name", ""): link
        for link in model.iter("body")
        for joint in link
        if joint.tag in ("joint", "freejoint")
    }
    if missing := [name for name in (*body.JOINT_NAMES, "floating_base_joint") if name not in links]:
        raise PamorError(f"{mjcf} is not MuJoCo Menagerie's g1.xml: it has no {missing[0]}")
    files = {mesh: mjcf.resolve().parent / "assets" / mesh.attrib["file"] for mesh in model.iter("mesh")}
    return links, {mesh.get("name", file.stem): file for mesh, file in files.items()}


def _add_link(robot: Element, source: Element, meshes: dict[str, Path]) -> None:
    link = SubElement(robot, "link", name=source.attrib["name"])
    for geom in source.findall("geom[@class='visual']"):
        visual = SubElement(link, "visual")
        SubElement(visual, "origin", xyz=geom.get("pos", "0 0 0"))
        SubElement(SubElement(visual, "geometry"), "mesh", filename=f"file://{meshes[geom.attrib['mesh']]}")
        SubElement(visual, "material", name=geom.get("material", "metal"))


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.9g}" for value in values)
