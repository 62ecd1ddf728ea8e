def hanoi(disks, source, target, spare):
    """Returns the moves, each as a pair of pegs."""
    if disks == 0:
        return []
    clear = hanoi(disks - 1, source, spare, target)
    rebuild = hanoi(disks - 1, spare, target, source)
    return clear + [(source, target)] + rebuild
