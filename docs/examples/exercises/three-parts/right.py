def hanoi(disks, source, target, spare):
    if disks > 0:
        hanoi(disks - 1, source, spare, target)
        print(source, "->", target)
        hanoi(disks - 1, spare, target, source)


def count_moves(disks):
    if disks == 0:
        return 0
    return 2 * count_moves(disks - 1) + 1
