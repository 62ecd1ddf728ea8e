def hanoi(disks, source, target, spare):
    """Prints the right moves, but keeps its own list of work in place of recursion."""
    work = [(disks, source, target, spare)]
    while work:
        count, start, end, other = work.pop()
        if count == 1:
            print(start, "->", end)
        else:
            work.append((count - 1, other, end, start))
            work.append((1, start, end, other))
            work.append((count - 1, start, other, end))
