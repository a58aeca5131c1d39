//! Turns bytes into arguments: mostly sound ones, and now and then the worst that their type allows.

use arbitrary::{Arbitrary, Unstructured};
use warpath::{
    AvoidanceId, BridgeId, Class, ClassId, Formation, Link, LinkId, Map, ObstacleId, Order, Point, Shape, Target,
    TeamFilter, Terrain, UnitId,
};

const ODD_NUMBERS: [f32; 12] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 1e9, -1e9, 1e-30, -0.0, -1.0, 0.001, 1000.0, 8192.0];

pub struct Tape<'a> {
    pub bytes: Unstructured<'a>,
    pub size: [u32; 2],
}

impl<'a> Tape<'a> {
    /// Zero once the bytes have run out.
    pub fn any<T: Arbitrary<'a>>(&mut self) -> T {
        self.bytes.arbitrary().unwrap()
    }

    pub fn below(&mut self, end: u32) -> u32 {
        u32::from(self.any::<u8>()) % end
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    fn is_odd(&mut self) -> bool {
        self.any::<u8>() >= 248
    }

    /// One of the `usual` values, or an odd one.
    pub fn number(&mut self, usual: &[f32]) -> f32 {
        let numbers = if self.is_odd() { &ODD_NUMBERS } else { usual };
        self.pick(numbers)
    }

    pub fn position(&mut self) -> [f32; 2] {
        self.size.map(|side| {
            let at = self.below(side + 1) as f32;
            self.number(&[0.5, 0.0, 0.17, 0.9999].map(|part| at + part))
        })
    }

    pub fn height(&mut self) -> f32 {
        self.number(&[0.0, 0.25, 0.5, 1.0, 2.5, 3.0, 5.0])
    }

    pub fn point(&mut self) -> Point {
        if self.any() { Point::at_height(self.position(), self.height()) } else { self.position().into() }
    }

    pub fn range(&mut self) -> f32 {
        self.number(&[0.0, 0.0, 0.0, 0.5, 3.0, 20.0])
    }

    pub fn angle(&mut self) -> f32 {
        self.number(&[0.0, 90.0, -135.0, 725.0])
    }

    pub fn team(&mut self) -> u32 {
        if self.is_odd() { self.any() } else { self.below(2) }
    }

    pub fn teams(&mut self) -> Vec<u32> {
        (0..self.below(3)).map(|_| self.team()).collect()
    }

    pub fn filter(&mut self) -> TeamFilter {
        let team = self.team();
        self.pick(&[TeamFilter::Any, TeamFilter::Only(team), TeamFilter::Except(team)])
    }

    /// An order that takes no list of targets.
    pub fn order(&mut self, map: &Map, units: &[UnitId]) -> Order {
        let order = match self.below(6) {
            0 => Order::follow(self.unit(units)).beyond(self.range() * 0.5),
            1 => Order::move_to_obstacle(self.obstacle_id(map)),
            2 => return Order::flee(self.position(), self.number(&[0.5, 5.0, 80.0])).queued(self.any()),
            _ => Order::move_to(self.point()),
        };
        self.with_options(order)
    }

    pub fn with_options(&mut self, order: Order) -> Order {
        let order = order.within(self.range()).keep_together(self.below(4) == 1).queued(self.any());
        if self.below(4) == 1 { order.facing(self.angle()) } else { order }
    }

    pub fn targets(&mut self, map: &Map) -> Vec<Target> {
        (0..self.below(5))
            .map(|_| if self.below(4) == 1 { self.obstacle_id(map).into() } else { self.point().into() })
            .collect()
    }

    pub fn formation(&mut self, map: &Map) -> Formation {
        let shape = match self.below(6) {
            0 => Formation::line(self.pick(&[1, 2, 3, 0, u32::MAX])),
            1 => Formation::column(),
            2 => Formation::square(),
            3 => Formation::wedge(),
            4 => Formation::keep(),
            _ => Formation::offsets((0..self.below(14)).map(|_| [self.range(), -self.range()])),
        };
        match self.below(4) {
            1 => shape.spacing(self.range()),
            2 => shape.in_front(&[self.class_id(map)]),
            3 => shape.behind(&[self.class_id(map)]),
            _ => shape,
        }
    }

    pub fn link(&mut self, map: &Map) -> Link {
        let link = Link::new(self.point(), self.point(), self.number(&[0.0, 0.3, 2.0])).both_ways(self.any());
        if self.any() { link.for_classes(&[self.class_id(map)]) } else { link }
    }

    pub fn rect(&mut self) -> [u32; 4] {
        let corner = self.size.map(|side| self.below(side));
        let [width, height] = [0, 1].map(|axis| 1 + self.below(self.size[axis] - corner[axis]) % 12);
        [corner[0], corner[1], width, height]
            .map(|value| if self.is_odd() { self.pick(&[0, 100, u32::MAX]) } else { value })
    }

    pub fn shape(&mut self) -> Shape {
        let (centre, size) = (self.position(), [(); 2].map(|()| self.number(&[0.1, 1.0, 3.0, 9.0])));
        if self.any() {
            Shape::circle(centre, size[0])
        } else {
            Shape::rectangle(centre, size, self.number(&[0.0, 30.0, 45.0]))
        }
    }

    pub fn terrain(&mut self) -> Terrain {
        self.pick(&[Terrain::GROUND, Terrain::WATER, Terrain::ROUGH, Terrain::ROAD])
    }

    pub fn class(&mut self) -> Class {
        let body =
            Class::new(self.number(&[0.4, 0.17, 0.5, 0.6, 1.0, 1.3, 0.01]), self.number(&[4.0, 1.0, 30.0, 0.01]))
                .with_max_step(self.number(&[0.5, 0.0, 3.0]))
                .with_height(self.number(&[2.0, 0.2]))
                .with_speed_on(self.terrain(), self.number(&[1.0, 0.0, 0.4, 0.01, 100.0]))
                .with_mass(self.number(&[1.0, 0.1, 30.0]));
        let vehicle =
            body.clone().with_turn_rate(self.number(&[90.0, 1.0, 720.0])).with_acceleration(self.number(&[4.0, 0.1]));
        match self.below(6) {
            1 => body.with_flying(true),
            2 => vehicle,
            3 => vehicle
                .with_turn_radius(self.range())
                .with_reverse_speed(self.number(&[0.0, 1.0]))
                .with_flying(self.any()),
            _ => body,
        }
    }

    /// The bits of one of some ids, or of none.
    fn id(&mut self, known: impl Iterator<Item = u64>) -> u64 {
        let known: Vec<u64> = known.collect();
        if known.is_empty() || self.is_odd() { self.any() } else { self.pick(&known) }
    }

    pub fn class_id(&mut self, map: &Map) -> ClassId {
        ClassId::from_bits(self.id(map.classes().map(|(id, _)| id.to_bits())))
    }

    pub fn bridge_id(&mut self, map: &Map) -> BridgeId {
        BridgeId::from_bits(self.id(map.bridges().map(|(id, _)| id.to_bits())))
    }

    pub fn obstacle_id(&mut self, map: &Map) -> ObstacleId {
        ObstacleId::from_bits(self.id(map.obstacles().map(|(id, _)| id.to_bits())))
    }

    pub fn link_id(&mut self, map: &Map) -> LinkId {
        LinkId::from_bits(self.id(map.links().map(|(id, _)| id.to_bits())))
    }

    pub fn avoidance_id(&mut self, map: &Map) -> AvoidanceId {
        AvoidanceId::from_bits(self.id(map.avoidances().map(|(id, _)| id.to_bits())))
    }

    pub fn unit(&mut self, units: &[UnitId]) -> UnitId {
        UnitId::from_bits(self.id(units.iter().map(|id| id.to_bits())))
    }

    /// Some of the units, and at times one more that is repeated or unknown.
    pub fn units(&mut self, units: &[UnitId]) -> Vec<UnitId> {
        let (first, count) = (self.below(units.len().max(1) as u32), self.below(12));
        let some = units.iter().copied().skip(first as usize).take(count as usize);
        some.chain(self.is_odd().then(|| self.unit(units))).collect()
    }
}
