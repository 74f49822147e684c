"""The desktop's own reduced-motion setting, which SDL does not report."""

import subprocess
import sys

_SPI_GETCLIENTAREAANIMATION = 0x1042


def _output_of(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=1).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return ""


def system_prefers_reduced_motion() -> bool:
    if sys.platform == "win32":
        import ctypes

        animates = ctypes.c_int(1)
        ctypes.windll.user32.SystemParametersInfoW(
            _SPI_GETCLIENTAREAANIMATION, 0, ctypes.byref(animates), 0
        )
        return not animates.value
    if sys.platform == "darwin":
        return _output_of("defaults", "read", "com.apple.universalaccess", "reduceMotion") == "1"
    setting = ("org.gnome.desktop.interface", "enable-animations")
    return _output_of("gsettings", "get", *setting) == "false"
