//! The library's values, as scripts write them.

use warpath::{
    Arms, Axis, BridgeId, Class, ClassId, Config, Formation, Link, Obstacle, ObstacleId, Order, Point, Query, Shape,
    Target, TeamFilter, Terrain, UnitId,
};

use crate::input::{Input, Name};
use crate::object::{Options, object, settings};
use crate::{Result, Type, Value};

const TERRAINS: [(&str, Terrain); 4] =
    [("ground", Terrain::GROUND), ("water", Terrain::WATER), ("rough", Terrain::ROUGH), ("road", Terrain::ROAD)];

impl Input for Terrain {
    fn kind() -> Type {
        Type::Spelt("Terrain", "Terrain")
    }

    fn read(value: &Value, name: &Name) -> Result<Self> {
        let index = match value {
            // An object's keys are text, even where they were written as numbers.
            Value::Text(text) => TERRAINS.iter().position(|(known, _)| known == text).or_else(|| text.parse().ok()),
            _ => u32::read(value, name).ok().map(|index| index as usize),
        };
        let index = index.and_then(|index| u8::try_from(index).ok());
        terrain(index.ok_or_else(|| name.must_be("a terrain's name or index"))?)
    }
}

pub(crate) fn terrain(index: u8) -> Result<Terrain> {
    match TERRAINS.get(usize::from(index)) {
        Some(&(_, terrain)) => Ok(terrain),
        None => Ok(Terrain::custom(index - TERRAINS.len() as u8)?),
    }
}

impl Input for Axis {
    fn kind() -> Type {
        Type::Choice { name: "Axis", words: vec!["x", "y"] }
    }

    fn read(value: &Value, name: &Name) -> Result<Self> {
        match value {
            Value::Text(text) if text == "x" => Ok(Self::X),
            Value::Text(text) if text == "y" => Ok(Self::Y),
            _ => Err(name.must_be(r#""x" or "y""#)),
        }
    }
}

object! {
    /// A circle, or a rectangle.
    "Shape" = Shape, one of [radius] [size] {
        centre: [f32; 2],
        /// Of a circle.
        radius: Option<f32>,
        /// Of a rectangle, before it is turned.
        size: Option<[f32; 2]>,
        /// A rectangle's turn from +x towards +y.
        degrees: Option<f32>,
    }
    |name| match (radius, size, degrees) {
        (Some(radius), None, None) => Self::circle(centre, radius),
        (None, Some(size), _) => Self::rectangle(centre, size, degrees.unwrap_or(0.0)),
        _ => return Err(name.must_be("given either a radius, or a size and perhaps degrees")),
    }
}

settings! {
    "Config" = Config {
        /// Ticks a second. The default is 20. Lockstep peers must agree on it.
        tick_hz: f32 => Self::with_tick_hz,
        /// The planning work, in about expanded nodes, after which a tick leaves paths for the next. Lockstep peers
        /// must agree on it.
        plan_budget: u32 => Self::with_plan_budget,
        /// The threads to work on, the calling one included. The default is one a core. WebAssembly has one.
        threads: u32 => |config, threads| config.with_threads(threads as usize),
    }
}

#[derive(Clone)]
pub(crate) struct SpeedFactors(Vec<(Terrain, f32)>);

impl Input for SpeedFactors {
    fn kind() -> Type {
        Type::Spelt("Partial<Record<Terrain, number>>", "Mapping[Terrain, float]")
    }

    fn read(value: &Value, name: &Name) -> Result<Self> {
        let Value::Object(entries) = value else { return Err(name.must_be("an object")) };
        let factors = entries.iter().filter(|(_, factor)| !matches!(factor, Value::Nothing)).map(|(key, factor)| {
            let name = name.child(key);
            Ok((Terrain::read(&Value::Text(key.clone().into()), &name)?, f32::read(factor, &name)?))
        });
        factors.collect::<Result<_>>().map(Self)
    }
}

object! {
    /// A kind of unit: a disc that walks, drives or flies.
    "ClassOptions" = Class {
        radius: f32,
        /// In cells a second.
        speed: f32,
        options: Options<Class>,
    }
    |_| options.apply(Self::new(radius, speed))
}

settings! {
    "" = Class {
        /// The greatest rise or drop that it crosses between two cells. The default is 0.5.
        max_step: f32 => Self::with_max_step,
        /// The steepest ground that it crosses, in degrees.
        max_slope: f32 => Self::with_max_slope,
        /// Its radius against walls and obstacles, but not against units.
        wall_radius: f32 => Self::with_wall_radius,
        /// The headroom that it needs under a deck. The default is 2.
        height: f32 => Self::with_height,
        /// Speed factors. 0 keeps it out, which is the default for water.
        speed_on: SpeedFactors => |class, factors| {
            factors.0.into_iter().fold(class, |class, (terrain, factor)| class.with_speed_on(terrain, factor))
        },
        /// The default is the radius squared.
        mass: f32 => Self::with_mass,
        /// In cells a second, each second.
        acceleration: f32 => Self::with_acceleration,
        /// In degrees a second. With it, the unit moves only along its heading.
        turn_rate: f32 => Self::with_turn_rate,
        turn_radius: f32 => Self::with_turn_radius,
        reverse_speed: f32 => Self::with_reverse_speed,
        flying: bool => Self::with_flying,
    }
}

object! {
    /// What an armed unit sees and hits.
    "ArmsOptions" = Arms {
        /// How far off it engages an enemy.
        sight: f32,
        /// Its range, as the gap between the rims.
        within: f32,
        options: Options<Arms>,
    }
    |_| options.apply(Self::new(sight, within))
}

settings! {
    "" = Arms {
        /// The default is true.
        hits_ground: bool => Self::with_hits_ground,
        hits_air: bool => Self::with_hits_air,
        /// It is in range only where the shot is clear.
        clear_shot: bool => Self::with_clear_shot,
    }
}

object! {
    /// A ladder, drop or teleporter.
    "LinkOptions" = Link {
        from: Point,
        to: Point,
        seconds: f32,
        options: Options<Link>,
    }
    |_| options.apply(Self::new(from, to, seconds))
}

settings! {
    "" = Link {
        both_ways: bool => Self::both_ways,
        /// How many cross at once, while the rest queue. The default is any number.
        capacity: u32 => Self::with_capacity,
        /// The default is all.
        classes: Vec<ClassId> => |link, classes| link.for_classes(&classes),
    }
}

settings! {
    "ObstacleOptions" = Obstacle {
        /// The bridge on whose deck it stands.
        bridge: BridgeId => Self::on_bridge,
        /// Makes it a gate, which does not exist for these teams.
        open_to: Vec<u32> => |obstacle, teams| obstacle.with_open_to(&teams),
        /// The seconds that breaking it takes, for ways that may breach it.
        breach: f32 => Self::with_breach,
        /// The teams whose paths ignore it until they see it.
        hidden_from: Vec<u32> => |obstacle, teams| obstacle.with_hidden_from(&teams),
        /// Shots pass over it.
        low: bool => Self::with_low,
        /// It blocks nothing but building on its site, as a farm does.
        walkable: bool => Self::with_walkable,
    }
}

settings! {
    "PathOptions" = Query {
        /// Stops as soon as the goal is this near.
        within: f32 => Self::within,
        /// Passes this team's gates, and keeps out of the areas that it avoids.
        team: u32 => Self::for_team,
        /// Asks for the grid optimum itself, unsmoothed, which is far slower.
        exact: bool => Self::exact,
        /// Keeps to the class's turning circle, from this heading in degrees.
        drivable_from: f32 => Self::drivable_from,
        /// The heading that a drivable path ends with.
        facing: f32 => Self::facing,
        /// Has the range count only where the shot at the goal is clear.
        clear_shot: bool => Self::clear_shot,
        /// Lets the path lead through what can be broken, where that is quicker.
        breach: bool => Self::breach,
    }
}

object! {
    /// The teams whose units a question is about, by one of these keys. The default is every team.
    "TeamFilter" = TeamFilter, one of [only] [except] [friends_of] [enemies_of] {
        only: Option<u32>,
        except: Option<u32>,
        /// A team and its allies.
        friends_of: Option<u32>,
        /// All but those.
        enemies_of: Option<u32>,
    }
    |name| the_one(
        name,
        &["only", "except", "friends_of", "enemies_of"],
        [only.map(Self::Only), except.map(Self::Except), friends_of.map(Self::FriendsOf), enemies_of.map(Self::EnemiesOf)],
    )?
}

/// The value of whichever one of some keys was given.
fn the_one<T>(name: &Name, keys: &[&str], values: impl IntoIterator<Item = Option<T>>) -> Result<T> {
    let mut given = values.into_iter().flatten();
    given.next().filter(|_| given.next().is_none()).ok_or_else(|| {
        let keys: Vec<_> = keys.iter().map(|key| name.language.name(key)).collect();
        name.must_be(&format!("given just one of the keys {}", keys.join(", ")))
    })
}

/// An order, and what it is given with.
pub(crate) struct Request {
    pub order: Order,
    pub targets: Vec<Target>,
    pub formation: Option<Formation>,
}

object! {
    /// An order, with just one of the first six keys.
    "Order" = Request, one of [move_to] [follow] [obstacle] [flee, distance] [nearest_of] [patrol] {
        /// Go to a point, or as near to it as possible.
        move_to: Option<Point>,
        /// Go into range of a unit, stay there and face it.
        follow: Option<UnitId>,
        /// Go to the rim of an obstacle.
        obstacle: Option<ObstacleId>,
        /// Get at least `distance` away from a point.
        flee: Option<[f32; 2]>,
        /// Go to whichever target is quickest to reach.
        nearest_of: Option<Vec<Target>>,
        /// Visit the targets in turn, again and again.
        patrol: Option<Vec<Target>>,
        /// How far to flee.
        distance: Option<f32>,
        /// A shape to march to a point in.
        formation: Option<Formation>,
        options: Options<Order>,
    }
    |name| {
        let goals = [
            move_to.map(Order::move_to),
            follow.map(Order::follow),
            obstacle.map(Order::move_to_obstacle),
            flee.map(|threat| Order::flee(threat, distance.unwrap_or(0.0))),
            nearest_of.as_ref().map(|_| Order::move_to_nearest()),
            patrol.as_ref().map(|_| Order::patrol()),
        ];
        let order = the_one(name, &["move_to", "follow", "obstacle", "flee", "nearest_of", "patrol"], goals)?;
        if flee.is_some() != distance.is_some() {
            return Err(name.must_be("given `flee` and `distance` together"));
        }
        Self { order: options.apply(order), targets: nearest_of.or(patrol).unwrap_or_default(), formation }
    }
}

settings! {
    "OrderOptions" = Order {
        /// Stops as soon as the target is this near.
        within: f32 => Self::within,
        /// A follower backs off to this gap.
        beyond: f32 => Self::beyond,
        /// The heading to end with, in degrees from +x towards +y.
        facing: f32 => Self::facing,
        /// Keeps to the pace of the group's slowest unit.
        keep_together: bool => Self::keep_together,
        /// Follows the units' earlier orders, instead of cancelling them.
        queued: bool => Self::queued,
        /// Armed units engage what they meet, and then go on.
        fight: bool => Self::fight,
        /// The way may lead through what can be broken.
        breach: bool => Self::breach,
        /// It waits for a way to open, instead of ending for want of one.
        persist: bool => Self::persist,
        /// Its range counts only where the shot is clear.
        clear_shot: bool => Self::clear_shot,
    }
}

/// A formation's shape. A line still lacks its ranks.
pub(crate) enum Layout {
    Line,
    Other(Formation),
}

impl Input for Layout {
    fn kind() -> Type {
        Type::Spelt("FormationShape | readonly Pair[] | Floats", "FormationShape | Sequence[Point] | NDArray[Any]")
    }

    fn read(value: &Value, name: &Name) -> Result<Self> {
        let Value::Text(text) = value else {
            return Ok(Self::Other(Formation::offsets(Vec::<[f32; 2]>::read(value, name)?)));
        };
        Ok(Self::Other(match &**text {
            "line" => return Ok(Self::Line),
            "column" => Formation::column(),
            "square" => Formation::square(),
            "wedge" => Formation::wedge(),
            "keep" => Formation::keep(),
            _ => return Err(name.must_be("line, column, square, wedge, keep, or a list of offsets")),
        }))
    }
}

object! {
    "Formation" = Formation {
        /// A name, or the game's own slots, each as cells forward and cells to the right.
        shape: Layout,
        /// Of a line. The default is 1.
        ranks: Option<u32>,
        options: Options<Formation>,
    }
    |name| options.apply(match (shape, ranks) {
        (Layout::Line, _) => Self::line(ranks.unwrap_or(1)),
        (Layout::Other(formation), None) => formation,
        _ => return Err(name.must_be("a line to have ranks")),
    })
}

settings! {
    "" = Formation {
        /// The cells between centres. By default it goes by the members' sizes.
        spacing: f32 => Self::spacing,
        /// The classes that take the foremost slots, in order.
        in_front: Vec<ClassId> => |formation, classes| formation.in_front(&classes),
        /// The classes that take the rearmost slots, with the last at the very back.
        behind: Vec<ClassId> => |formation, classes| formation.behind(&classes),
    }
}
