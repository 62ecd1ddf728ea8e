def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(f"Move disk {n} from {source} to {target}")
        hanoi(n - 1, spare, source, target)


disks = int(input("How many disks? "))
hanoi(disks, "A", "B", "C")
print("Total moves:", 2**disks - 1)
