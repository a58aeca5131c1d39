//! What a game may choose about its recording.

/// Compressed bytes for the units. Base64 adds a third in the page.
const DEFAULT_BUDGET: usize = 13_000_000;

/// How a [`Recorder`](super::Recorder) records.
#[derive(Clone, Debug)]
pub struct Options {
    pub(super) title: String,
    pub(super) class_names: Vec<String>,
    pub(super) planned_ticks: u64,
    pub(super) budget: usize,
    pub(super) overlays: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            title: "Replay".into(),
            class_names: Vec::new(),
            planned_ticks: 0,
            budget: DEFAULT_BUDGET,
            overlays: true,
        }
    }
}

impl Options {
    /// Sets the page's heading.
    #[must_use]
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.title = title.into();
        self
    }

    /// Names the classes, by [`ClassId::index`](crate::ClassId::index). The others go by number.
    #[must_use]
    pub fn with_class_names(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.class_names = names.into_iter().map(Into::into).collect();
        self
    }

    /// Says how many ticks will be recorded. The recorder then keeps the whole run, and skips ticks
    /// if it does not fit the budget. Otherwise it keeps every tick, and forgets the oldest.
    #[must_use]
    pub fn with_planned_ticks(mut self, ticks: u64) -> Self {
        self.planned_ticks = ticks;
        self
    }

    /// Sets about how many bytes the units' motion may take. The default is 13 million.
    #[must_use]
    pub fn with_budget(mut self, bytes: usize) -> Self {
        self.budget = bytes;
        self
    }

    /// Whether to record walkable nodes, sectors, portals and surfaces, which takes a pass over
    /// the map for each class after each edit. On by default.
    #[must_use]
    pub fn with_overlays(mut self, overlays: bool) -> Self {
        self.overlays = overlays;
        self
    }
}
