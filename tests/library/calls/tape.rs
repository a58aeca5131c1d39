//! Turns bytes into arguments: mostly sound ones, and now and then the worst that their type allows.

use arbitrary::{Arbitrary, Unstructured};
use warpath::{BridgeId, Class, ClassId, Map, ObstacleId, Order, Point, Shape, Terrain, UnitId};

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

    pub fn order(&mut self) -> Order {
        Order::move_to(self.point()).within(self.range()).keep_together(self.any()).queued(self.any())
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
        Class::new(self.number(&[0.4, 0.17, 0.5, 0.6, 1.0, 1.3, 0.01]), self.number(&[4.0, 1.0, 30.0, 0.01]))
            .with_max_step(self.number(&[0.5, 0.0, 3.0]))
            .with_height(self.number(&[2.0, 0.2]))
            .with_speed_on(self.terrain(), self.number(&[1.0, 0.0, 0.4, 0.01, 100.0]))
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
