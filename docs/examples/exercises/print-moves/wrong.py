def hanoi(disks, source, target, spare):
    if disks > 0:
        hanoi(disks - 1, source, spare, target)
        print(source, "->", target)
        hanoi(disks - 1, spare, source, target)


hanoi(int(input()), "A", "C", "B")
