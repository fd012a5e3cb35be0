//! One numbered sequence, and the list of them all.

use std::sync::Arc;

use super::dice::Dice;
use super::model::{self, QueuedMove, Waiting};
use super::moves::MoveMaker;
use super::scene::{Furnishing, Queueing, Scene};
use crate::device::{Device, Version};
use crate::plan::HostScript;
use crate::source::api::catalogue::ApiCase;

const COMMANDS: usize = 16;
const SEEDS: u64 = 25;

#[derive(Debug)]
struct RandomSequence {
    furnishing: Furnishing,
    queueing: Queueing,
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
            action: MoveMaker { scene: &scene, dice, number }.any(),
            queue: dice.below(scene.queues.len()),
            waiting: match scene.version >= Version::V1_2 {
                true => dice.pick(&[Waiting::OwnList, Waiting::OwnList, Waiting::Barrier, Waiting::Marker]),
                false => Waiting::OwnList,
            },
            is_held: dice.one_in(4) && scene.version >= Version::V1_1,
            is_awaited: dice.one_in(10),
        };
        let commands = Vec::from_iter((0..COMMANDS).map(command).filter(|it| kept.contains(&it.number)));
        model::script(scene, &commands)
    }
}

pub(in crate::source::api) fn cases() -> Vec<ApiCase> {
    let furnishings = [
        ("buffers", Furnishing::Buffers, "Buffer Objects"),
        ("sub-buffers", Furnishing::SubBuffers, "Creating Sub-buffer objects"),
        ("images", Furnishing::Images, "Image Objects"),
        ("svm", Furnishing::Svm, "Shared Virtual Memory"),
    ];
    let queueings = [
        ("one-queue", Queueing::One),
        ("three-queues", Queueing::Several),
        ("out-of-order", Queueing::OutOfOrder),
    ];
    let subjects = furnishings.into_iter().flat_map(|objects| queueings.map(|queues| (objects, queues)));
    let cases_of = |(first, ((objects, furnishing, section), (queues, queueing))): (u64, _)| {
        (1..=SEEDS).map(move |number| ApiCase {
            subject: format!("sequences/{objects}-{queues}"),
            name: format!("seed {number}"),
            section: section.to_owned(),
            script: Arc::new(RandomSequence { furnishing, queueing, seed: first << 32 | number }),
        })
    };
    (0..).zip(subjects).flat_map(cases_of).collect()
}
