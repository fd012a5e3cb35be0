//! The seeds as files and cases. A file is a block of seeds that share a dialect, and so a program.

use std::collections::BTreeSet;

use xxhash_rust::xxh3::xxh3_64;

use super::generate::generate;
use super::lower;
use super::tree::KernelDialect;
use crate::format::Parsed;
use crate::plan::{Body, Case, CaseName, FUZZ_PREFIX, FileId, Line, Plan};
use crate::source::listing::{Listing, Source, SuiteName};

/// Baselines name seeds, so it is raised whenever a released seed would give another kernel.
const VERSION: &str = "v1";
const BLOCK_SEEDS: u32 = 32;

pub struct RandomKernels {
    seeds: BTreeSet<u32>,
    blocks: Vec<u32>,
}

/// It follows from the seed alone, so that a seed is the same kernel on every device.
pub(super) fn dialect(seed: u32) -> KernelDialect {
    match seed / BLOCK_SEEDS % 16 {
        3 | 11 => KernelDialect::Double,
        7 => KernelDialect::WorkGroup,
        15 => KernelDialect::SubGroup,
        _ => KernelDialect::Core,
    }
}

impl RandomKernels {
    pub fn new(seeds: BTreeSet<u32>) -> Self {
        let mut blocks = Vec::from_iter(seeds.iter().map(|seed| seed / BLOCK_SEEDS));
        blocks.dedup();
        Self { seeds, blocks }
    }

    pub fn file_of(seed: u32) -> FileId {
        let name = ["core", "double", "work-group", "sub-group"][dialect(seed) as usize];
        FileId::new(&format!("{FUZZ_PREFIX}{VERSION}/{name}/{}", seed / BLOCK_SEEDS))
    }

    /// If this is the id of one of today's random kernels.
    pub fn seed_of(id: &str) -> Option<u32> {
        let (file, seed) = id.split_once("::")?;
        seed.parse().ok().filter(|&it: &u32| Self::file_of(it).as_str() == file && it.to_string() == seed)
    }
}

impl Source for RandomKernels {
    fn list(&self) -> Vec<Listing> {
        let ids = self.blocks.iter().map(|block| Self::file_of(block * BLOCK_SEEDS));
        ids.map(|id| Listing::generated(id, Some(SuiteName::Fuzz))).collect()
    }

    /// Only names, since a campaign lists far more kernels than it will make.
    fn load(&self, index: usize) -> Parsed {
        let first = self.blocks[index] * BLOCK_SEEDS;
        let mut plan = Plan::default();
        let program = plan.add_source(&Self::file_of(first), "", lower::language(dialect(first)));
        let case =
            |seed: u32| Case::new(CaseName::new(&seed.to_string()), Line::NONE, vec![program], Body::Build);
        plan.cases.extend((first..=first + (BLOCK_SEEDS - 1)).map(case));
        let digest = xxh3_64(format!("{} {VERSION} {first}", env!("CARGO_PKG_VERSION")).as_bytes());
        Parsed::generated(plan, digest)
    }

    fn offers(&self, case: &CaseName) -> bool {
        case.as_str().parse().is_ok_and(|seed| self.seeds.contains(&seed))
    }

    fn fill(&self, _: usize, outline: Plan) -> Plan {
        let mut plan = Plan::default();
        for seed in outline.cases.iter().filter_map(|case| case.name.as_str().parse().ok()) {
            let kernel = generate(u64::from(seed), dialect(seed));
            lower::add_case(&mut plan, seed, &format!("k{seed}"), kernel)
                .expect("a generated kernel is defined");
        }
        plan
    }

    fn holds(&self, name: &str) -> bool {
        let first =
            name.rsplit('/').next().and_then(|block| block.parse::<u32>().ok()?.checked_mul(BLOCK_SEEDS));
        first.is_some_and(|seed| Self::file_of(seed).as_str() == name)
    }
}
