disks = int(input())
fewest = [0]
for size in range(1, disks + 1):
    fewest.append(min(2 * fewest[aside] + 2 ** (size - aside) - 1 for aside in range(size)))
print(fewest[disks])
