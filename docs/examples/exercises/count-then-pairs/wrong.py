def hanoi(disks, source, target, spare):
    if disks > 0:
        hanoi(disks - 1, source, spare, target)
        print(source, target)
        hanoi(disks - 1, spare, target, source)


disks = int(input())
print(2 ** (disks - 1))
hanoi(disks, 1, 3, 2)
