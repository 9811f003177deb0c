"""Small files and CPU lists. Importing os would add a quarter to each call's time, so this uses posix."""

import posix


def read(path, missing=None):
    try:
        with open(path, "rb") as file:
            return file.read().decode().removesuffix("\n")
    except FileNotFoundError:
        return missing


def write(path, text):
    make_folder(str(path).rpartition("/")[0])
    with open(path, "wb") as file:
        file.write(f"{text}\n".encode())


def exists(path):
    return posix.access(path, posix.F_OK)


def listing(folder):
    return posix.listdir(folder) if exists(folder) else []


def make_folder(path):
    if not exists(path):
        make_folder(path.rpartition("/")[0])
        posix.mkdir(path)


def remove(path):
    try:
        posix.unlink(path)
    except FileNotFoundError:
        pass
    except IsADirectoryError:
        for name in listing(path):
            remove(f"{path}/{name}")
        posix.rmdir(path)


def expand(text):
    ends = (part.split("-") for part in text.split(",") if part)
    return [cpu for end in ends for cpu in range(int(end[0]), int(end[-1]) + 1)]


def ranges(cpus):
    runs = []
    for cpu in sorted(cpus):
        if runs and runs[-1][1] == cpu - 1:
            runs[-1][1] = cpu
        else:
            runs.append([cpu, cpu])
    return ",".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)


def mask(cpus, count):
    """As the kernel's %*pb prints it."""
    digits = f"{sum(1 << cpu for cpu in cpus):0{-(-count // 4)}x}"
    return ",".join(digits[max(end - 8, 0) : end] for end in range(len(digits) % 8 or 8, len(digits) + 1, 8))
