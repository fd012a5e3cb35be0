// What both sets of bugs use.
#pragma once
#include "hook.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

namespace seeded {
using namespace PatternMatch;

static unsigned width(Value *v) { return v->getType()->getScalarSizeInBits(); }

// The OpenCL C name of the built-in that v calls, or "".
static StringRef builtin(Value *v) {
  auto *call = dyn_cast<CallInst>(v);
  Function *callee = call ? call->getCalledFunction() : nullptr;
  StringRef name = callee ? callee->getName() : "";
  unsigned length;
  if (!name.consume_front("_Z") || name.consumeInteger(10, length))
    return "";
  name = name.take_front(length);
  name.consume_front("_cl_");
  return name;
}

static bool isMarker(Instruction *i) { return i->isLifetimeStartOrEnd() || i->isDebugOrPseudoInst(); }

static bool writes(Instruction *i) { return i->mayWriteToMemory() && !isMarker(i); }

static bool sameObject(Value *p, Value *q) { return getUnderlyingObject(p) == getUnderlyingObject(q); }

// Walks back from a load, within its block, to the last load or store of the same address and type.
// Writes to other objects are passed, as are those that `ignored` accepts; it must accept one.
static Instruction *earlierAccess(Instruction &i, function_ref<bool(Instruction *)> ignored) {
  auto *load = dyn_cast<LoadInst>(&i);
  if (!load || !load->isSimple())
    return nullptr;
  Value *address = load->getPointerOperand();
  bool passed = false;
  for (Instruction *at = i.getPrevNode(); at; at = at->getPrevNode()) {
    Value *p = getLoadStorePointerOperand(at);
    if (p == address)
      return passed && getLoadStoreType(at) == i.getType() ? at : nullptr;
    if (!writes(at))
      continue;
    if (ignored(at))
      passed = true;
    else if (!p || sameObject(p, address))
      break;
  }
  return nullptr;
}

static Value *accessedValue(Instruction *i) { return isa<StoreInst>(i) ? i->getOperand(0) : i; }

// The loop that i's block heads, if it has a single latch.
static Loop *headedLoop(Instruction &i, Site &s) {
  Loop *loop = s.loops.getLoopFor(i.getParent());
  return loop && loop->getHeader() == i.getParent() && loop->getLoopLatch() ? loop : nullptr;
}

// The constant step of an induction variable, or 0.
static int64_t stepOf(Value *v, Loop *loop) {
  auto *phi = dyn_cast<PHINode>(v);
  if (!phi || phi->getParent() != loop->getHeader())
    return 0;
  Value *next = phi->getIncomingValueForBlock(loop->getLoopLatch());
  ConstantInt *c;
  if (width(v) > 64)
    return 0;
  if (match(next, m_Add(m_Specific(phi), m_ConstantInt(c))))
    return c->getSExtValue();
  return match(next, m_Sub(m_Specific(phi), m_ConstantInt(c))) ? (-c->getValue()).getSExtValue() : 0;
}

static bool isId(Value *v) { return builtin(v) == "get_global_id" || builtin(v) == "get_local_id"; }

// Gathers v and the instructions that it is computed from.
static void gather(Value *v, SmallPtrSetImpl<Instruction *> &slice) {
  SmallVector<Value *> work{v};
  while (!work.empty())
    if (auto *i = dyn_cast<Instruction>(work.pop_back_val()))
      if (slice.insert(i).second)
        append_range(work, i->operands());
}

// Recomputes v as the first work-item of the group sees it.
static Value *inFirstItem(Value *v, Site &s, DenseMap<Value *, Value *> &done) {
  auto *i = dyn_cast<Instruction>(v);
  if (!i)
    return v;
  if (Value *known = done.lookup(v))
    return known;
  Value *result;
  if (builtin(i) == "get_local_id") {
    result = Constant::getNullValue(i->getType());
  } else if (builtin(i) == "get_global_id") {
    s.SetInsertPoint(i);
    Instruction *global = s.Insert(i->clone());
    auto *local = cast<CallInst>(s.Insert(i->clone()));
    local->setCalledFunction(i->getModule()->getOrInsertFunction("_Z12get_local_idj", local->getFunctionType()));
    result = s.CreateSub(global, local);
  } else {
    Instruction *copy = i->clone();
    for (Use &operand : copy->operands())
      operand.set(inFirstItem(operand, s, done));
    s.SetInsertPoint(i);
    result = s.Insert(copy);
  }
  return done[v] = result;
}
} // namespace seeded
