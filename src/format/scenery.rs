//! The things that a file names, and whose ids change as commands place and remove them.

use crate::error::Error;
use crate::{
    Applied, Avoidance, AvoidanceId, BridgeId, Command, Link, LinkId, MapBuilder, Obstacle, ObstacleId, Result, Shape,
    Sim,
};

/// A level that is being laid out, or one that is being played.
pub(super) trait Editable {
    fn edit(&mut self, command: Command) -> Result<Applied>;
}

impl Editable for MapBuilder {
    fn edit(&mut self, command: Command) -> Result<Applied> {
        self.apply_command(&command)
    }
}

impl Editable for Sim {
    fn edit(&mut self, command: Command) -> Result<Applied> {
        self.apply_command(&command)
    }
}

/// Each kind in file order.
#[derive(Clone, Debug, Default)]
pub(super) struct Scenery {
    pub bridges: Vec<BridgeSite>,
    pub sites: Vec<Site>,
    pub links: Vec<LinkSite>,
    pub areas: Vec<AreaSite>,
}

#[derive(Clone, Debug)]
pub(super) struct BridgeSite {
    pub rect: [u32; 4],
    pub height: f32,
    /// It keeps its id when it falls.
    pub built: Option<BridgeId>,
}

impl BridgeSite {
    /// Builds it, or puts its deck back.
    pub fn place(&mut self, map: &mut impl Editable) -> Result<()> {
        let build = Command::AddBridge { rect: self.rect, height: self.height };
        if let Applied::Bridge(id) = map.edit(self.built.map_or(build, |bridge| Command::RepairBridge { bridge }))? {
            self.built = Some(id);
        }
        Ok(())
    }

    pub fn remove(&mut self, map: &mut impl Editable) -> Result<()> {
        self.built.map_or(Ok(()), |bridge| map.edit(Command::DestroyBridge { bridge }).map(drop))
    }
}

/// An obstacle or a gate.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Site {
    pub name: String,
    /// An outline from an editor may take several.
    pub shapes: Vec<Shape>,
    /// The index of the bridge that it stands on.
    pub on: Option<usize>,
    /// The teams that pass, if it is a gate.
    pub open_to: Option<Vec<u32>>,
    pub hidden_from: Vec<u32>,
    pub breach: Option<f32>,
    pub low: bool,
    pub walkable: bool,
    /// An id for each shape, while it stands.
    pub standing: Vec<ObstacleId>,
}

/// What a command can change about an obstacle. It lasts if the obstacle is removed and placed again.
#[derive(Debug)]
pub(super) enum Change {
    OpenTo(Vec<u32>),
    Hidden { team: u32, hidden: bool },
    Breach(Option<f32>),
    Low(bool),
}

impl Site {
    /// An obstacle for each shape, on the ground.
    pub fn obstacles(&self) -> impl Iterator<Item = Obstacle> {
        self.shapes.iter().map(|&shape| {
            let obstacle = Obstacle::new(shape).with_low(self.low).with_walkable(self.walkable);
            let obstacle = self.breach.into_iter().fold(obstacle, Obstacle::with_breach);
            let obstacle = self.open_to.as_deref().into_iter().fold(obstacle, Obstacle::with_open_to);
            if self.hidden_from.is_empty() { obstacle } else { obstacle.with_hidden_from(&self.hidden_from) }
        })
    }

    pub fn place(&mut self, map: &mut impl Editable, bridges: &[BridgeSite]) -> Result<()> {
        let not_built = || Error::invalid("the bridge that it stands on is not placed");
        let deck = self.on.map(|bridge| bridges[bridge].built.ok_or_else(not_built)).transpose()?;
        for obstacle in self.obstacles().skip(self.standing.len()).collect::<Vec<_>>() {
            let obstacle = deck.into_iter().fold(obstacle, Obstacle::on_bridge);
            if let Applied::Obstacle(id) = map.edit(Command::PlaceObstacle { obstacle })? {
                self.standing.push(id);
            }
        }
        Ok(())
    }

    pub fn remove(&mut self, map: &mut impl Editable) -> Result<()> {
        self.standing.drain(..).try_for_each(|obstacle| map.edit(Command::RemoveObstacle { obstacle }).map(drop))
    }

    pub fn change(&mut self, map: &mut impl Editable, change: &Change) -> Result<()> {
        match *change {
            Change::OpenTo(ref teams) => self.open_to = Some(teams.clone()),
            Change::Hidden { team, hidden: true } => self.hidden_from.push(team),
            Change::Hidden { team, hidden: false } => self.hidden_from.retain(|&other| other != team),
            Change::Breach(seconds) => self.breach = seconds,
            Change::Low(low) => self.low = low,
        }
        let command = |obstacle| match *change {
            Change::OpenTo(ref teams) => Command::SetGate { gate: obstacle, open_to: teams.clone() },
            Change::Hidden { team, hidden: true } => Command::HideObstacle { obstacle, team },
            Change::Hidden { team, hidden: false } => Command::RevealObstacle { obstacle, team },
            Change::Breach(seconds) => Command::SetBreach { obstacle, seconds },
            Change::Low(low) => Command::SetObstacleLow { obstacle, low },
        };
        self.standing.iter().try_for_each(|&obstacle| map.edit(command(obstacle)).map(drop))
    }
}

#[derive(Clone, Debug)]
pub(super) struct LinkSite {
    pub name: String,
    /// It stays closed if it is removed and placed again.
    pub link: Link,
    pub standing: Option<LinkId>,
}

impl LinkSite {
    pub fn place(&mut self, map: &mut impl Editable) -> Result<()> {
        if self.standing.is_none()
            && let Applied::Link(id) = map.edit(Command::AddLink { link: self.link.clone() })?
        {
            self.standing = Some(id);
        }
        Ok(())
    }

    pub fn remove(&mut self, map: &mut impl Editable) -> Result<()> {
        self.standing.take().map_or(Ok(()), |link| map.edit(Command::RemoveLink { link }).map(drop))
    }

    pub fn set_open(&mut self, map: &mut impl Editable, open: bool) -> Result<()> {
        self.link.open = open;
        let command = |link| if open { Command::OpenLink { link } } else { Command::CloseLink { link } };
        self.standing.map_or(Ok(()), |link| map.edit(command(link)).map(drop))
    }
}

/// An area to avoid.
#[derive(Clone, Debug)]
pub(super) struct AreaSite {
    pub area: Avoidance,
    pub standing: Option<AvoidanceId>,
}

impl AreaSite {
    pub fn place(&mut self, map: &mut impl Editable) -> Result<()> {
        let Avoidance { team, shape, extra_cost } = self.area;
        if self.standing.is_none()
            && let Applied::Avoidance(id) = map.edit(Command::AddAvoidance { team, shape, extra_cost })?
        {
            self.standing = Some(id);
        }
        Ok(())
    }

    pub fn remove(&mut self, map: &mut impl Editable) -> Result<()> {
        self.standing.take().map_or(Ok(()), |area| map.edit(Command::RemoveAvoidance { area }).map(drop))
    }
}
