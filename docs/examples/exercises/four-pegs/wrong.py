def fewest(disks):
    if disks == 0:
        return 0
    aside = disks // 2
    return 2 * fewest(aside) + 2 ** (disks - aside) - 1


print(fewest(int(input())))
