"""The `pamor` command. Each module of `pamor.commands` is a subcommand, imported only when it is chosen."""

import argparse
import ast
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from pamor.outputs import check_outputs
from pamor_core.errors import PamorError

_COMMANDS = Path(__file__).with_name("commands")
_SHARED_MODULES = ("__init__", "options")
_EXTRA_OF_MODULE = {
    "rclpy": "ros",
    "mujoco": "sim",
    "imageio_ffmpeg": "sim",
    "fast_simplification": "sim",
    "av": "video",
    "ai_edge_litert": "video",
    "pygame": "joystick",
    "zmq": "sonic",
    "piper": "speech",
    "miniaudio": "speech",
    "mcp": "mcp",
    "anyio": "mcp",
    "unitree_sdk2py": "g1",
    "cyclonedds": "g1",
    "torch": "train",
    "onnx": "train",
    "sentence_transformers": "train",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. A user's mistake is printed without a traceback."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    try:
        args = _parser(chosen=arguments[0] if arguments else "").parse_args(arguments)
        check_outputs(args)
        with _interrupting_on(signal.SIGTERM, signal.SIGHUP):
            status: int | None = args.run_command(args)
        sys.stdout.flush()
    except PamorError as error:
        print(f"pamor: {error}", file=sys.stderr)
        return 2
    except ModuleNotFoundError as error:
        print(f"pamor: {_how_to_install(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt as interrupt:
        return 128 + int(interrupt.args[0] if interrupt.args else signal.SIGINT)
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:  # such as a read-only home or a full disk
        print(f"pamor: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}", file=sys.stderr)
        return 2
    return status or 0


@contextmanager
def _interrupting_on(*numbers: signal.Signals) -> Iterator[None]:
    """These signals unwind the command as Ctrl-C does, so that it removes its partial files."""

    repeats: list[threading.Timer] = []

    def interrupt(number: int, _frame: object) -> None:
        if isinstance(sys.exc_info()[1], KeyboardInterrupt):
            return  # it is cleaning up already
        # Python drops an exception that lands in a destructor or a callback from C, so the signal comes again.
        repeats.append(threading.Timer(1.0, os.kill, (os.getpid(), number)))
        repeats[-1].start()
        raise KeyboardInterrupt(number)

    is_main = threading.current_thread() is threading.main_thread()
    caught = [number for number in numbers if is_main and signal.getsignal(number) == signal.SIG_DFL]
    for number in caught:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for repeat in repeats:
            repeat.cancel()
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="pamor", description="Body language for robots: text says what, affect how.")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    files = {path.stem: path for path in sorted(_COMMANDS.glob("*.py")) if path.stem not in _SHARED_MODULES}
    if chosen in files:
        module = import_module(f"pamor.commands.{chosen}")
        command = commands.add_parser(chosen, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run_command=module.run)
    else:
        for name, path in files.items():
            commands.add_parser(name, help=ast.get_docstring(ast.parse(path.read_bytes())))
    return parser


def _how_to_install(error: ModuleNotFoundError) -> str:
    module = (error.name or "").partition(".")[0]
    extra = "ros" if module.endswith(("_msgs", "_srvs", "_interfaces")) else _EXTRA_OF_MODULE.get(module)
    if extra is None:
        raise error
    if extra == "g1" and sys.version_info >= (3, 14):
        return "Cyclone DDS, which the G1 and its twin need, has no wheel for Python 3.14. Use Python 3.10 to 3.13"
    remedy = f"Install the `{extra}` extra: in a checkout, pip install '.[{extra}]'"
    return f"This needs {module}. {remedy}" + (", or source your ROS installation" if extra == "ros" else "")
