disks = int(input())
pegs = {"A": list(range(disks, 0, -1)), "B": [], "C": []}
pairs = ["AC", "AB", "BC"]

for step in range(2 ** disks - 1):
    source, target = pairs[step % 3]
    if not pegs[source] or (pegs[target] and pegs[target][-1] < pegs[source][-1]):
        source, target = target, source
    pegs[target].append(pegs[source].pop())
    print(source, "->", target)
