class Tower:
    """A peg and its disks, largest first. It prints nothing: the judge watches the disks move."""

    def __init__(self, index):
        self.index = index
        self.disks = []

    def add(self, disk):
        if self.disks and self.disks[-1] < disk:
            raise ValueError(f"disk {disk} is too large for tower {self.index}")
        self.disks.append(disk)

    def moveTopTo(self, destination):
        destination.add(self.disks.pop())

    def moveDisks(self, count, destination, buffer):
        if count > 0:
            self.moveDisks(count - 1, buffer, destination)
            self.moveTopTo(destination)
            buffer.moveDisks(count - 1, destination, self)
