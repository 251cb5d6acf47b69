"""How many threads may work at once."""

import os

from joblib import cpu_count


def allowed_cores() -> int:
    """Count the cores within the process's affinity and cgroup quota, and OMP_NUM_THREADS."""
    cores: int = cpu_count()
    # OpenMP takes a number for each level of nesting, and passes over any other value.
    outermost = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return min(cores, int(outermost) or cores) if outermost.isdecimal() else cores
