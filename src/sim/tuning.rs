//! Every number that shapes how units behave. Lengths are in cells and times in seconds, unless a
//! comment says otherwise. *Contact* is the sum of two units' radii.

// Time

/// Steps a second that steering is tuned for. A longer tick is cut into steps of about this rate.
pub const STEP_RATE: f32 = 20.0;
/// How often a unit thinks: it looks at its progress, its way ahead and its neighbours' places.
pub const BEAT: f32 = 0.2;
/// Units with indices in one block of this many think in the same step, so their queries can be shared.
pub const BEAT_BLOCK: u32 = 16;
/// The time in which a unit on foot takes up a new velocity.
pub const RESPONSE_TIME: f32 = 0.1;

// Contact. The limits lie a little inside the promised overlaps of 50%, 25% and, at rest, 10%.

/// The longest step, pushes included, as a share of the unit's own. 1.25 is promised.
pub const HURRY: f32 = 1.2;
/// How close friends may come, as a share of contact.
pub const FRIEND_LIMIT: f32 = 0.54;
/// The same for a unit that does not give way: an enemy, or one that holds.
pub const FIRM_LIMIT: f32 = 0.93;
/// The same for enemies that both move, which lets armies brush past each other.
pub const BRUSHING_LIMIT: f32 = 0.78;
/// Discs that began closer than this share are not guarded, so that a pile can unfold.
pub const PILED: f32 = 0.45;
/// Friends push each other apart below this share of contact, and others below the next.
pub const FRIEND_REST: f32 = 0.985;
pub const FIRM_REST: f32 = 0.925;
/// Below this share a unit overlaps more than it may at rest.
pub const SQUEEZED: f32 = 0.91;
/// The gap below which a unit touches another.
pub const TOUCH: f32 = 0.12;
/// The most of an overlap that one unit undoes in a step.
pub const MOST_PUSH_SHARE: f32 = 0.8;
/// Pushes from many sides are scaled down to this many overlaps, or they would overshoot and shake.
pub const MOST_PRESSURE: f32 = 1.2;
/// A friend on the move weighs this many times its mass against one that stands.
pub const MOVER_WEIGHT: f32 = 3.0;
/// A unit this many times as heavy as a friend is not moved by it, and does not step aside for it.
pub const HEAVY: f32 = 10.0;

// Avoidance

/// How far beyond touching a unit looks: this many radii, up to the next, or else one step up to the last.
pub const LOOK_RADII: f32 = 1.5;
pub const MOST_LOOK: f32 = 1.0;
pub const MOST_LOOK_AT_SPEED: f32 = 4.0;
/// The share of that within which neighbours are listed. The neighbour's own step makes up the rest.
pub const LISTED_LOOK: f32 = 0.7;
/// The time in which a unit closes the gap to the one ahead.
pub const HEADWAY: f32 = 0.2;
/// The share of contact at which it stands behind that one.
pub const QUEUE_SPACING: f32 = 0.92;
/// The same while that one is under way.
pub const MARCH_SPACING: f32 = 0.82;
/// A unit follows one whose centre is within this share of contact of its line.
pub const QUEUE_LANE: f32 = 0.9;
/// A queued unit stands until it could walk at this share of its speed, so that it does not creep.
pub const SET_OFF_SPEED: f32 = 0.15;
/// A unit this many times as fast as the one ahead overtakes it, where there is room.
pub const OVERTAKING: f32 = 1.15;
/// Two directions whose dot product is above this go the same way, and below the next meet head on.
pub const SAME_WAY: f32 = 0.3;
pub const ONCOMING: f32 = -0.5;
/// How hard a unit swerves, as a share of its speed, for each kind of unit in its way.
pub const SWERVE_IDLE_FRIEND: f32 = 0.5;
pub const SWERVE_FIRM: f32 = 1.3;
pub const SWERVE_ONCOMING_FRIEND: f32 = 1.3;
pub const SWERVE_CROSSING: f32 = 2.5;
pub const SWERVE_LEADER: f32 = 0.6;
pub const SWERVE_OVERTAKING: f32 = 1.4;
pub const MOST_SWERVE: f32 = 1.5;
/// How much less it swerves for a unit at the edge of its lane than for one dead ahead.
pub const SWERVE_FALLOFF: f32 = 0.8;
/// Units pass on the right, unless the other is more than this share of contact to the right already.
pub const KEEP_RIGHT: f32 = 0.12;
/// The same for oncoming traffic between walls, which insists and so sorts into lanes.
pub const KEEP_RIGHT_BETWEEN_WALLS: f32 = 0.8;

/// Those that go the same way are passed on the outside of the next turn, unless they are this far out.
pub const KEEP_OUTSIDE: f32 = 0.3;

// Calm

/// A jostled unit goes against its last step, or turns briskly, only once it has wanted to for so long.
pub const RELUCTANCE: f32 = 0.35;
/// Until then it edges at this share of its speed, which does not show.
pub const EDGING: f32 = 0.04;

// Headings

/// Degrees a second at which a unit without a turn rate turns to a new direction.
pub const BRISK_TURN: f32 = 480.0;
/// The same while it is off by less than the next, in degrees. A crowd's nudges then do not show.
pub const GENTLE_TURN: f32 = 38.0;
pub const SMALL_TURN: f32 = 30.0;
/// How much the way that it wants to go counts in its heading, beside the way that it goes.
pub const HEADING_LEAN: f32 = 0.3;

// Routes

/// A unit this near to a point is on it.
pub const ON_POINT: f32 = 0.01;
/// How far ahead a unit looks for walls, unless it is farther from its line than the next.
pub const HORIZON: f32 = 6.0;
pub const ASTRAY: f32 = 8.0;
/// From how far beyond its radius a jostled unit may cut a corner, and one that is held up.
pub const CORNER_ROOM: f32 = 0.7;
pub const CROWDED_CORNER_ROOM: f32 = 2.5;
/// The shares of a disc that must pass for a unit to cut a corner, to take another's route, and to
/// be on its own. Sliding along walls makes up for the rest, up to the last in cells.
pub const CUTTING_SIGHT: f32 = 0.85;
pub const TRADING_SIGHT: f32 = 0.7;
pub const BEARING_SIGHT: f32 = 0.5;
pub const MOST_SLIDE: f32 = 0.3;
/// How far along its line a unit that has left it comes back.
pub const REJOIN_AHEAD: f32 = 1.5;
/// Ground this many times as slow as its line's sends a unit back to the line.
pub const SLOWER_GROUND: f32 = 1.2;
/// A group's front is this many diameters wide for each root of its number.
pub const FRONT_WIDTH: f32 = 1.6;
/// The share of that which the last of the group give up.
pub const REAR_NARROWING: f32 = 0.5;
/// The width that it keeps at a slight bend, which may be only a part of the group's.
pub const NARROW_FRONT: f32 = 6.0;
/// The sine of the turn from which the whole front wheels round a corner.
pub const FULL_BEND: f32 = 0.6;
/// A lane or a shared route may be this many times as slow as the planned line. A road is worth more.
pub const LANE_SLOWDOWN: f32 = 1.1;

// Progress

/// A unit that makes less than this share of its speed is slow, and stuck once it has been for the next.
pub const SLOW_SHARE: f32 = 0.25;
pub const STUCK_TIME: f32 = 0.2;
/// It has gained ground when it is nearer than ever by this long a walk, up to the next in cells.
pub const GAIN_TIME: f32 = 0.05;
pub const MOST_GAIN: f32 = 0.1;
/// The head of a queue asks for a new path after gaining no ground for so long.
pub const STALL_TIME: f32 = 0.55;
/// A queue in which nobody has gained ground for so long is jammed: its units press on, and may lose rank.
pub const JAM_TIME: f32 = 2.5;
/// The first wait between two new paths. It doubles with each, up to the next.
pub const RETRY_TIME: f32 = 0.5;
pub const LONGEST_RETRY_TIME: f32 = 4.0;
/// How long a unit waits for standing units to leave, and how often it looks meanwhile.
pub const PATIENCE: f32 = 10.0;
pub const BARRED_RETRY_TIME: f32 = 1.5;
/// After so long without ground gained, a unit that has a way on the map but no room to take it gives up.
pub const HOPELESS_AT_BLOCKERS: f32 = 20.0;
pub const HOPELESS: f32 = 90.0;
/// The same for one that is near the end of its way to a target that it cannot reach.
pub const CUT_OFF_PATIENCE: f32 = 12.0;
/// A new path in a jam counts as this many setbacks, and one among blockers as the next.
pub const JAM_SETBACK: u8 = 2;
pub const BLOCKER_SETBACK: u8 = 3;
/// After so many in one place a unit also tries going round idle friends, and backing off. After the next it gives up.
pub const DEADLOCK_SETBACKS: u8 = 8;
pub const MOST_SETBACKS: u8 = 120;
/// After so many it lets out the friends that it has wedged in.
pub const LETTING_OUT_SETBACKS: u8 = 16;
/// How far it backs off, beyond its diameter.
pub const BACKING_OFF: f32 = 1.5;
/// A new order continues the journey if its target is within this of the last, plus the next share of the way.
pub const SAME_JOURNEY: f32 = 3.0;
pub const SAME_JOURNEY_SHARE: f32 = 0.25;

// Right of way

/// How long a unit on an order stays out of the way after it last had to move.
pub const YIELD_TIME: f32 = 0.25;
/// Below this share of contact one unit presses on another.
pub const PRESSED: f32 = 1.08;
/// A unit is in single file where it cannot move this many radii to either side.
pub const PASSING_ROOM: f32 = 1.2;
/// For so long after a unit entered such a passage, those behind it share its right of way.
pub const TURN_TIME: f32 = 4.0;
/// Below this dot product another unit wants the opposite way.
pub const OPPOSED: f32 = -0.2;
/// A unit that has been shuffled to and fro for so long gives up its rank too.
pub const SHUFFLE_TIME: f32 = 20.0;

// Vehicles

/// The cosines of the error in its heading below which a vehicle on tracks stands, and above which
/// any drives at full speed.
pub const PIVOT_BELOW: f32 = 0.55;
pub const ALIGNED: f32 = 0.93;
/// Below this cosine its goal is behind it, and it may reverse there.
pub const BEHIND: f32 = -0.6;
/// The share of a walker's swerve that it steers.
pub const VEHICLE_SWERVE: f32 = 0.6;
/// The least share of its speed at which it takes a corner.
pub const CORNER_SPEED: f32 = 0.15;
/// It is on a point within this, and brakes from there.
pub const PARKING: f32 = 0.15;
/// How far ahead of its braking distance it feels for walls.
pub const FEELER: f32 = 0.12;
/// Wheels that could not move for so long, or gained no ground for the next, pivot.
pub const BOXED_IN_TIME: f32 = 1.5;
pub const MANOEUVRE_TIME: f32 = 20.0;
/// Wheels that turn on the spot go forward for so long, and then back.
pub const SHUNT_TIME: f32 = 0.7;

// Formations

/// The default spacing, in radii.
pub const FORMATION_SPACING: f32 = 2.5;
/// A trip of less than this, beyond the formation's own radius, is not marched in shape.
pub const SHORTEST_MARCH: f32 = 4.0;
/// The share of its slowest member's speed at which a formation marches, so that stragglers catch up.
pub const MARCH_PACE: f32 = 0.92;
/// The least share of that which it keeps while it waits for them.
pub const LEAST_MARCH_PACE: f32 = 0.25;
/// A member makes for where its slot will be in so long.
pub const STATION_LEAD: f32 = 0.7;
/// The frame slows down once members lag by this on average, and is slowest at the next.
pub const LAG: f32 = 0.75;
pub const MOST_LAG: f32 = 4.0;
/// A member that is pushed this far from its slot walks back.
pub const SLOT_SLACK: f32 = 0.15;

// Arrival

/// A unit with less than this left is arriving and not passing through, and its order checks its places.
pub const ARRIVING: f32 = 10.0;
/// A unit this near to its goal, beyond its diameter, is close; it passes a waypoint there.
pub const CLOSE: f32 = 0.5;
/// The same for being near, beyond two diameters.
pub const NEAR: f32 = 2.0;
/// How long a close unit, and a near one, presses on among standing units before it stops.
pub const CLOSE_PATIENCE: f32 = 0.8;
pub const NEAR_PATIENCE: f32 = 2.0;
/// How long a unit in the crowd round its target presses on.
pub const CROWD_PATIENCE: f32 = 4.0;
/// The last share of a large order, which stops at its rim, and that rim in diameters for each root of its number.
pub const STRAGGLERS: f32 = 0.02;
pub const GROUP_RADIUS: f32 = 0.8;
/// An order of this many that is cut off from its target gathers round the first of them to stop.
pub const CROWD_ORDER: usize = 100;
/// How far such a crowd may reach, in diameters for each root of its number. That is room enough in a corner.
pub const GATHERED_RADIUS: f32 = 1.5;
/// A unit is in a lane, which those before it may have filled, where it cannot move this many radii to either side.
pub const LANE_ROOM: f32 = 4.0;
/// An order gets new places no more often than this, plus the next for each member.
pub const REGROUP_TIME: f32 = 0.75;
pub const REGROUP_TIME_EACH: f32 = 0.004;
/// How long a patrol stays as near as it can get to a point that it cannot reach.
pub const IDLE_PATROL_TIME: f32 = 1.0;
/// New places that a unit tries when it cannot get to its own.
pub const MOST_NEW_PLACES: u8 = 4;
/// The members of its order whose places a unit looks at before it stops.
pub const MOST_ASKED: usize = 256;
/// A group keeps its places for a click within this of the last, plus the next for each root of its number.
pub const SAME_CLICK: f32 = 0.3;
pub const SAME_CLICK_BY_SIZE: f32 = 0.08;
/// On its way it keeps them, for now, for a click within this share of the way.
pub const SAME_CLICK_SHARE: f32 = 0.1;

// Ranges

/// The thinnest range to a unit or an obstacle. Nobody could stand in one of none.
pub const THINNEST_RANGE: f32 = 0.04;
/// A unit picks its stand in range from this far, beyond its diameter.
pub const STAND_DISTANCE: f32 = 4.0;
/// A stand lies inside the range by this share of its depth, up to the next in cells.
pub const STAND_MARGIN_SHARE: f32 = 0.3;
pub const MOST_STAND_MARGIN: f32 = 0.25;
/// The share of contact that stands keep between them.
pub const STAND_SPACING: f32 = 0.96;
pub const TIGHT_STAND_SPACING: f32 = 0.92;
/// The step at which a ring is searched for a stand, in radii, and the most steps each way.
pub const STAND_STEP: f32 = 0.4;
pub const MOST_STAND_STEPS: usize = 160;
/// The rings that are searched.
pub const MOST_RINGS: usize = 6;
/// Units go round a ring this many diameters outside it.
pub const ORBIT: f32 = 1.15;
/// Behind a target that is leaving, a follower goes this share into its range, up to the next in diameters.
pub const CLOSING_SHARE: f32 = 0.75;
pub const CLOSING_DIAMETERS: f32 = 2.0;
/// A follower makes for where its target will be in so long.
pub const LEAD_TIME: f32 = 0.35;
/// A follower that touches standing units waits once it has gained no ground for so long.
pub const FOLLOWER_PATIENCE: f32 = 0.5;
/// A follower that has no room looks again this often.
pub const ROOM_RETRY_TIME: f32 = 0.5;
/// A follower this near to its target, with open ground between, goes straight without a search.
pub const CHASE_SIGHT: f32 = 48.0;

// Rest

/// The ticks in which a unit that begins to hold may still part from those it overlaps. 20 are promised.
pub const HOLD_GRACE: u32 = 19;
/// With this many of them left it may still shove idle friends.
pub const SHOVING_GRACE: u32 = 5;
/// After standing for so long with nobody passing, a unit keeps only [`FIRM_REST`] from its friends.
pub const CLOSING_UP_TIME: f32 = 3.0;
/// An arrived unit stays within this of where it arrived. 5 is promised.
pub const HOME_RADIUS: f32 = 4.0;
/// The same for one that a crowd has squeezed out.
pub const FARTHEST_FROM_HOME: f32 = 4.8;
/// From here it does what it can to get back.
pub const TOO_FAR_FROM_HOME: f32 = 4.95;
/// Its home lies up to this far into its range, so that later units can push it inward.
pub const HOME_DEPTH: f32 = 1.2;
/// How often it walks back after the last unit on an order has passed, and how long nobody must
/// have passed before it does.
pub const HOME_RETURNS: u8 = 3;
pub const QUIET_TIME: f32 = 0.4;
/// How often it then tries again, round its friends and with more patience, while it is farther than promised.
pub const FAR_RETURNS: u8 = 4;
/// After being squeezed in its range for so long with nobody passing, it may be pushed out.
pub const RANGE_PATIENCE: f32 = 7.0;
/// It gives up a walk home after gaining no ground for so long.
pub const RETURN_PATIENCE: f32 = 3.0;
/// The same after hardly moving for so long.
pub const RETURN_STUCK_TIME: f32 = 1.0;
/// A standing unit drops steps below this share of its radius, so that rest is complete.
pub const LEAST_STEP: f32 = 0.002;
/// After so long the least step grows, so that even a crowd with too little room comes to rest.
pub const SETTLING_TIME: f32 = 8.0;
/// The share of its velocity that a pushed unit keeps in a step, which lets a tight crowd unfold in seconds.
pub const MOMENTUM: f32 = 0.92;
/// A wedged unit wriggles for the first of every second, and stops trying after the next.
pub const WRIGGLE_TIME: f32 = 0.25;
pub const WEDGED_TIME: f32 = 12.0;
/// So many idle units in one cell, on top of each other, walk apart instead of pushing.
pub const PILE: usize = 24;

// Links

/// A unit enters a link, and leaves it, with its rim this near to the end. 1.5 is promised.
pub const LINK_REACH: f32 = 1.3;
/// How long it waits on a link for room at the far end.
pub const LINK_PATIENCE: f32 = 5.0;
/// A link that is this many times as fast as walking is jumped, not slid along.
pub const JUMP_SPEED: f32 = 3.0;

// Planning

/// The least work that a tick may do, whatever its budget.
pub const LEAST_BUDGET: u32 = 1_000;
/// The work of one look along a line, and that of a query beside its expansions.
pub const SIGHT_WORK: u64 = 4;
pub const QUERY_WORK: u64 = 16;
/// The least work that one search round standing units gets before it counts as blocked.
pub const LEAST_DETOUR_WORK: u32 = 10_000;
/// Orders of at least this many units share routes, up to the next for each.
pub const SHARING_ORDER: usize = 4;
pub const MOST_SHARERS: usize = 96;
/// So do orders of this many to an obstacle, on patrol or in flight. In smaller ones each unit finds its own nearest end.
/// From this size on, units also borrow routes.
pub const SHARING_ENDS_ORDER: usize = 100;
/// Units share a route if they start within this of each other.
pub const SHARING_DISTANCE: f32 = 10.0;
/// Orders of at least this many units look for other passages, up to the next.
pub const SURVEYED_ORDER: usize = 24;
pub const MOST_WAYS: usize = 8;

/// How often routes are held against the ways that have opened. 2 seconds are promised.
pub const SECOND_THOUGHTS: f32 = 0.75;
/// A way is worth a new search if it could leave this share of the route, less the next in cells.
pub const WORTH_A_SEARCH: f32 = 0.9;
pub const WORTH_A_SEARCH_GAIN: f32 = 2.0;
/// A unit that is held up sees the hidden units this near to it.
pub const MEETING_DISTANCE: f32 = 3.0;
