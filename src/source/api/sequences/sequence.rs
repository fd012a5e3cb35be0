//! One numbered sequence, and the list of them all.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::model::{self, QueuedMove, Waiting};
use super::moves::MoveKind::{self, *};
use super::moves::MoveMaker;
use super::scene::{Furnishing, Queueing, Scene};
use crate::device::{Device, Version};
use crate::plan::HostScript;
use crate::source::api::catalogue::ApiCase;
use crate::source::dice::Dice;

const COMMANDS: usize = 16;
/// Images come in many more shapes, and get twice as many.
const SEEDS: u64 = 12;

const EVERY_KIND: &[MoveKind] = &[
    Transfer,
    BoxTransfer,
    ImageTransfer,
    Copy,
    BoxCopy,
    ImageCopy,
    ImageAndBuffer,
    Fill,
    Map,
    Launch,
    Migrate,
];

/// Sequences of one kind of command reach its rare shapes, and a fault in another kind cannot hide them.
const OF_BUFFERS: &[(&str, &[MoveKind])] = &[
    ("transfers", &[Transfer]),
    ("box-transfers", &[BoxTransfer]),
    ("copies", &[Copy]),
    ("box-copies", &[BoxCopy]),
    ("fills", &[Fill]),
    ("maps", &[Map]),
    ("launches", &[Launch]),
];
const OF_IMAGES: &[(&str, &[MoveKind])] = &[
    ("transfers", &[ImageTransfer]),
    ("copies", &[ImageCopy]),
    ("buffer-copies", &[ImageAndBuffer]),
    ("fills", &[Fill]),
    ("maps", &[Map]),
];
const OF_SVM: &[(&str, &[MoveKind])] = &[("copies", &[Transfer, Copy]), ("fills", &[Fill]), ("maps", &[Map])];

#[derive(Debug)]
struct RandomSequence {
    furnishing: Furnishing,
    queueing: Queueing,
    kinds: &'static [MoveKind],
    seed: u64,
}

impl HostScript for RandomSequence {
    fn command_count(&self) -> usize {
        COMMANDS
    }

    fn statements(&self, device: &Device, kept: &[usize]) -> String {
        let dice = &mut Dice { seed: self.seed, throws: 0 };
        let scene = Scene::new(self.furnishing, self.queueing, device, dice);
        let command = |number| QueuedMove {
            number,
            action: MoveMaker { scene: &scene, dice, number }.any(self.kinds),
            queue: dice.below(scene.queues.len()),
            waiting: match scene.version >= Version::V1_2 {
                true => dice.pick(&[Waiting::OwnList, Waiting::OwnList, Waiting::Barrier, Waiting::Marker]),
                false => Waiting::OwnList,
            },
            is_held: dice.one_in(4) && scene.version >= Version::V1_1,
            is_awaited: dice.one_in(10),
            is_blocking: dice.one_in(12) && scene.version >= Version::V1_1,
        };
        let commands = Vec::from_iter((0..COMMANDS).map(command).filter(|it| kept.contains(&it.number)));
        model::script(scene, &commands)
    }
}

pub(in crate::source::api) fn cases() -> Vec<ApiCase> {
    let furnishings = [
        ("buffers", Furnishing::Buffers, OF_BUFFERS, "Buffer Objects"),
        ("sub-buffers", Furnishing::SubBuffers, OF_BUFFERS, "Creating Sub-buffer objects"),
        ("images", Furnishing::Images, OF_IMAGES, "Image Objects"),
        ("svm", Furnishing::Svm, OF_SVM, "Shared Virtual Memory"),
    ];
    let mixed = [
        ("one-queue", Queueing::One, EVERY_KIND),
        ("three-queues", Queueing::Several, EVERY_KIND),
        ("out-of-order", Queueing::OutOfOrder, EVERY_KIND),
    ];
    let mut cases = Vec::new();
    for (objects, furnishing, single, section) in furnishings {
        let single = single.iter().map(|&(name, kinds)| (name, Queueing::Several, kinds));
        for (name, queueing, kinds) in mixed.into_iter().chain(single) {
            let subject = format!("sequences/{objects}-{name}");
            let seeds = if furnishing == Furnishing::Images { 2 * SEEDS } else { SEEDS };
            cases.extend((1..=seeds).map(|number| {
                let seed = xxh3_64_with_seed(subject.as_bytes(), number);
                ApiCase {
                    subject: subject.clone(),
                    name: format!("seed {number}"),
                    section: section.to_owned(),
                    script: Arc::new(RandomSequence { furnishing, queueing, kinds, seed }),
                }
            }));
        }
    }
    cases
}
