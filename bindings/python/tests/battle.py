"""The battle of bindings/battle, which must print the same checksum."""

from warpath import Level, Sim

RED, BLUE = 0, 1
TICKS = 240

level = Level(48, 32)
level.set_terrain((22, 0, 4, 32), "water")
bridge = level.add_bridge((22, 12, 4, 6), 0.25)
level.add_link(from_=(20.5, 26.5), to=(27.5, 26.5), seconds=1.5, both_ways=True)
level.set_height((38, 2, 8, 6), 1.5)
level.add_ramp((34, 3, 4, 4), "x")
level.place_gate({"centre": (18, 15), "size": (1, 6)}, [RED])
soldier = level.add_class(radius=0.375, speed=4)
tank = level.add_class(radius=0.75, speed=3, turn_rate=120, acceleration=6)
plane = level.add_class(radius=0.5, speed=8, flying=True)

sim = Sim(level)
red = sim.spawn_near(soldier, RED, (8, 16), 24)
tanks = sim.spawn_near(tank, RED, (8, 6), 3)
blue = sim.spawn_near(soldier, BLUE, (40, 20), 16)
planes = sim.spawn_near(plane, BLUE, (42, 4), 2)

for tick in range(TICKS):
    match tick:
        case 0:
            sim.order(red, move_to=(32, 16))
            sim.order(tanks, move_to=(14, 24), facing=90)
            sim.order(planes, follow=tanks[0], within=3)
        case 40:
            sim.place_obstacle({"centre": (30, 15), "radius": 1.5})
        case 60:
            sim.order(blue, follow=red[0], within=0.5)
        case 120:
            sim.destroy_bridge(bridge)
        case 160:
            sim.remove(tanks[:1])
        case 180:
            sim.order(blue, flee=(28, 16), distance=12)
    sim.tick()
print(f"{sim.checksum():016x}")
