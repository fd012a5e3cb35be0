//! A file's programs: one for each combination of its lists, and each variant of its build options.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::instances::Instance;
use super::keys::Key;
use super::launch::LaunchSettings;
use super::program;
use super::sections::Section;
use super::types::Types;
use super::words::ValueResult;
use crate::format::context::Context;
use crate::format::{Diagnostic, Span};
use crate::plan::{Program, ProgramId, SourceOutline};
use crate::value::{Scalar, VECTOR_WIDTHS};

const MOST_TYPES: usize = Scalar::ALL.len() * VECTOR_WIDTHS.len();

/// What `[config]` says, once one combination's values are filled in.
pub struct InstanceConfig {
    pub types: Types,
    pub settings: LaunchSettings,
    options: String,
    /// Each with the options that it adds.
    variants: HashMap<String, String>,
}

pub struct FileBuilds<'f> {
    config: &'f Section,
    /// The program before any options are added.
    template: &'f Program,
    outline: &'f dyn Fn() -> &'f SourceOutline,
    configs: HashMap<Instance, Rc<InstanceConfig>>,
    /// By their options and the kernel that they must have.
    ids: HashMap<(String, Option<String>), ProgramId>,
    pub programs: Vec<Program>,
    pub used_variants: HashSet<String>,
}

impl<'f> FileBuilds<'f> {
    pub fn new(
        config: &'f Section,
        template: &'f Program,
        outline: &'f dyn Fn() -> &'f SourceOutline,
    ) -> Self {
        let (configs, ids, programs, used_variants) = Default::default();
        Self { config, template, outline, configs, ids, programs, used_variants }
    }

    pub fn config(&mut self, context: &mut Context, instance: &Instance) -> ValueResult<Rc<InstanceConfig>> {
        if let Some(known) = self.configs.get(instance) {
            return Ok(known.clone());
        }
        if instance.has_parameters() {
            context.spend(self.config.written_out(instance), &self.config.span)?;
        }
        let config = instance.fill(self.config);
        let own = config.entry(Key::BuildOptions).and_then(|entry| context.keep(program::options(entry)));
        let mut variants = HashMap::new();
        for entry in config.all(Key::BuildVariant) {
            let added = entry.plain_text().and_then(|text| match text.split_once([' ', '\t', '=']) {
                Some((name, _)) if variants.contains_key(name) => {
                    Err(entry.error(format!("there are two variants named `{name}`")))
                }
                Some((name, options))
                    if !name.starts_with('-') && options.trim_start_matches([' ', '=']).starts_with('-') =>
                {
                    Ok((name.to_owned(), options.trim_start_matches([' ', '=']).to_owned()))
                }
                _ => {
                    Err(entry
                        .error("a variant is a name and then its options, as in `plain -cl-opt-disable`"))
                }
            });
            variants.extend(context.keep(added));
        }
        let made = Rc::new(InstanceConfig {
            types: Types::new(context, instance.gentype, config.all(Key::Struct), || (self.outline)()),
            settings: LaunchSettings::default().with(context, &config),
            options: own.unwrap_or_default().to_owned() + &instance.build_options(),
            variants,
        });
        if instance.has_parameters() {
            context.spend(made.types.byte_size(), &self.config.span)?;
        }
        self.configs.insert(instance.clone(), made.clone());
        Ok(made)
    }

    /// `variant` is a name, with the place that gives it.
    pub fn program(
        &mut self,
        context: &mut Context,
        config: &InstanceConfig,
        variant: Option<(&str, Span)>,
    ) -> ValueResult<ProgramId> {
        self.used_variants.extend(variant.iter().map(|it| it.0.to_owned()));
        let options = match &variant {
            None => config.options.clone(),
            Some((name, span)) => format!("{} {}", config.options, config.added_by(name, span)?),
        };
        let key = (options, config.settings.kernel.clone());
        if let Some(&known) = self.ids.get(&key) {
            return Ok(known);
        }
        // Each is searched for includes. The few that a type list alone gives are free.
        if self.programs.len() > MOST_TYPES {
            let sources = self.template.recipe.code.sources();
            let size = sources.iter().map(|it| it.text.len()).sum::<usize>()
                + key.0.len()
                + 64 * self.template.text_checks.len();
            context.spend(size as u64, &self.config.span)?;
        }
        let (id, mut program) = (ProgramId(self.programs.len()), self.template.clone());
        (program.recipe.options, program.recipe.required_kernel) = key.clone();
        self.programs.push(program);
        self.ids.insert(key, id);
        Ok(id)
    }
}

impl InstanceConfig {
    fn added_by(&self, variant: &str, span: &Span) -> ValueResult<&str> {
        self.variants.get(variant).map(String::as_str).ok_or_else(|| {
            let mut known = Vec::from_iter(self.variants.keys().map(String::as_str).take(64));
            known.sort_unstable();
            Diagnostic::unknown(span.clone(), "variant", variant, known)
                .or_help(format!("define it in [config]: `build_variant: {variant} OPTIONS`"))
        })
    }
}
