def hanoi(n, source, target, spare):
    if n == 1:
        print("Move disk 1 from", source, "to", target)
        return
    hanoi(n - 1, source, spare, target)
    print("Move disk", n, "from", source, "to", target)
    hanoi(n - 1, target, spare, source)


hanoi(int(input("How many disks? ")), "A", "C", "B")
