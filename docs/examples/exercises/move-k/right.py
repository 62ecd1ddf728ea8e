def find(disks, step, source, target, spare):
    middle = 2 ** (disks - 1)
    if step < middle:
        return find(disks - 1, step, source, spare, target)
    if step > middle:
        return find(disks - 1, step - middle, spare, target, source)
    return disks, source, target


disks, step = map(int, input().split())
print(*find(disks, step, "A", "C", "B"))
