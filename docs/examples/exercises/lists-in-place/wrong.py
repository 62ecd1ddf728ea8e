def hanoi(disks, source, target, spare):
    if disks > 0:
        hanoi(disks - 1, source, target, spare)
        target.append(source.pop())
        hanoi(disks - 1, spare, target, source)
