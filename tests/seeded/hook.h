// Adds a set of seeded bugs to the Clang optimiser that PoCL runs on a program's source.
// Built-ins are still calls at that point, so only the user's code is changed.
// Include this in one source file, define seeded::bugs() there, and LD_PRELOAD the result.
//
//   SEEDED_BUG=name      turns on one bug
//   SEEDED_BUG=census    changes nothing, and logs the functions where each bug would fire
//   SEEDED_BUG_LOG=path  appends "BUG FUNCTION" for each firing
#pragma once

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>

namespace seeded {
using namespace llvm;

// The points in the pipeline at which a bug can run.
enum Stage : unsigned {
  Raw = 1,   // as the front end emitted it, with variables in memory
  Early = 2, // SSA form after SROA and CSE, before InstCombine, inlining and loop rotation
  Late = 4,  // after inlining and all scalar and loop simplification
};

struct Site;

// `visit` sees each reachable instruction. It must change nothing unless Site::fire() returns
// true, and must keep the dominator tree and the loops as they are.
struct Bug {
  const char *name;
  unsigned stages;
  void (*visit)(Instruction &, Site &);
};

ArrayRef<Bug> bugs();

// One bug's view of one function. As a builder, it inserts before the visited instruction.
struct Site : IRBuilder<> {
  const Bug &bug;
  Function &function;
  const DataLayout &layout;
  DominatorTree &tree;
  LoopInfo &loops;
  bool census, fired = false;

  Site(const Bug &bug, Function &f, DominatorTree &tree, LoopInfo &loops, bool census)
      : IRBuilder<>(f.getContext()), bug(bug), function(f), layout(f.getParent()->getDataLayout()),
        tree(tree), loops(loops), census(census) {}

  // Logs a match, and says whether to go on and rewrite it.
  bool fire() {
    fired = true;
    const char *path = getenv("SEEDED_BUG_LOG");
    int fd = path ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0644) : -1;
    if (fd >= 0) {
      std::string line = (Twine(bug.name) + " " + function.getName() + "\n").str();
      (void)!write(fd, line.data(), line.size());
      close(fd);
    }
    return !census;
  }

  void replace(Instruction &old, Value *with) {
    old.replaceAllUsesWith(with);
    old.eraseFromParent();
  }
};

struct BugPass : PassInfoMixin<BugPass> {
  Stage stage;
  std::string choice;
  BugPass(Stage stage, std::string choice) : stage(stage), choice(std::move(choice)) {}

  PreservedAnalyses run(Function &f, FunctionAnalysisManager &) {
    const Module &module = *f.getParent();
    if (!module.getNamedMetadata("opencl.ocl.version") ||
        StringRef(module.getTargetTriple()).startswith("spir"))
      return PreservedAnalyses::all();
    DominatorTree tree(f);
    LoopInfo loops(tree);
    std::vector<WeakVH> work;
    for (Instruction &i : instructions(f))
      if (tree.isReachableFromEntry(i.getParent()))
        work.emplace_back(&i);

    bool census = choice == "census", changed = false;
    for (const Bug &bug : bugs()) {
      if (!(bug.stages & stage) || !(census || choice == bug.name))
        continue;
      Site site(bug, f, tree, loops, census);
      for (Value *v : work)
        if (v && !(census && site.fired)) {
          site.SetInsertPoint(cast<Instruction>(v));
          bug.visit(*cast<Instruction>(v), site);
        }
      changed |= site.fired && !census;
    }
    if (changed && verifyFunction(f, &errs()))
      report_fatal_error(Twine("seeded bug ") + choice + " made invalid IR");
    return changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }
};

inline void install(PassBuilder &builder) {
  const char *variable = getenv("SEEDED_BUG");
  std::string choice = variable ? variable : "";
  unsigned stages = 0;
  for (const Bug &bug : bugs())
    if (choice == "census" || choice == bug.name)
      stages |= bug.stages;
  void *pocl = stages ? dlopen("libpocl.so.2", RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  if (!pocl)
    return;
  dlclose(pocl);

  auto adder = [&](Stage stage) {
    return [=](ModulePassManager &passes, OptimizationLevel) {
      passes.addPass(createModuleToFunctionPassAdaptor(BugPass(stage, choice)));
    };
  };
  if (stages & Raw)
    builder.registerPipelineStartEPCallback(adder(Raw));
  if (stages & Early)
    builder.registerPipelineEarlySimplificationEPCallback(adder(Early));
  if (stages & Late)
    builder.registerOptimizerEarlyEPCallback(adder(Late));
}
} // namespace seeded

// Takes the place of LLVM's function. This is the only symbol that the library exports.
llvm::ModulePassManager llvm::PassBuilder::buildPerModuleDefaultPipeline(OptimizationLevel level,
                                                                         bool preLink) {
  using Original = ModulePassManager (*)(PassBuilder *, OptimizationLevel, bool);
  auto original = reinterpret_cast<Original>(dlvsym(
      RTLD_NEXT, "_ZN4llvm11PassBuilder29buildPerModuleDefaultPipelineENS_17OptimizationLevelEb",
      "LLVM_15"));
  seeded::install(*this);
  return original(this, level, preLink);
}
