def hanoi(disks, source, target, spare):
    if disks > 0:
        hanoi(disks - 1, source, spare, target)
        target.append(source.pop())
        hanoi(disks - 1, spare, target, source)
