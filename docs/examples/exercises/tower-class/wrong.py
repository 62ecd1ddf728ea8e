class Tower:
    def __init__(self, index):
        self.index = index
        self.disks = []

    def add(self, disk):
        self.disks.append(disk)

    def moveDisks(self, count, destination, buffer):
        if count > 0:
            self.moveDisks(count - 1, buffer, destination)
            destination.add(self.disks.pop(0))
            buffer.moveDisks(count - 1, destination, self)
