// Thirty seeded optimiser bugs for PoCL. See hook.h for how they are loaded and chosen.
#include "helpers.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

namespace seeded {
using namespace PatternMatch;
using Predicate = CmpInst::Predicate;

// ---- Helpers

static bool hasVariableIndex(Value *p) {
  return isa<GEPOperator>(p->stripInBoundsConstantOffsets());
}

// The comparison by which i, the branch of a loop's header, decides to stay in the loop.
static ICmpInst *headerTest(Instruction &i, Loop *loop) {
  auto *branch = dyn_cast<BranchInst>(&i);
  if (!loop || !branch || !branch->isConditional() || loop->contains(branch->getSuccessor(1)))
    return nullptr;
  return dyn_cast<ICmpInst>(branch->getCondition());
}

// ---- Integer folds

// (x << a) >> b, signed and a > b, becomes x << (a - b) although the left shift may overflow.
static void shlAshrMerge(Instruction &i, Site &s) {
  Value *x;
  const APInt *a, *b;
  if (match(&i, m_AShr(m_Shl(m_Value(x), m_APInt(a)), m_APInt(b))) && a->ugt(*b) && s.fire())
    s.replace(i, s.CreateShl(x, ConstantInt::get(i.getType(), *a - *b)));
}

// x + y < x + z, unsigned, becomes y < z although the sums may wrap.
static void cmpCommonAddend(Instruction &i, Site &s) {
  Predicate p;
  Value *terms[2], *right, *z;
  if (!match(&i, m_ICmp(p, m_Add(m_Value(terms[0]), m_Value(terms[1])), m_Value(right))) ||
      !CmpInst::isUnsigned(p))
    return;
  for (int k : {0, 1})
    if (match(right, m_c_Add(m_Specific(terms[k]), m_Value(z))) && s.fire())
      return s.replace(i, s.CreateICmp(p, terms[1 - k], z));
}

// A truncated value is compared in its narrow type although one side is sign-extended and the
// other zero-extended.
static void cmpMixedExtension(Instruction &i, Site &s) {
  Predicate p;
  Value *x, *y;
  if (match(&i, m_c_ICmp(p, m_SExt(m_Value(x)), m_ZExt(m_Value(y)))) &&
      x->getType() == y->getType() && (isa<TruncInst>(x) || isa<TruncInst>(y)) && s.fire())
    s.replace(i, s.CreateICmp(p, x, y));
}

// (narrow)((wide a + wide b) >> c) is done in the narrow type, which loses the carry.
static void narrowShiftedSum(Instruction &i, Site &s) {
  Value *a, *b;
  Instruction *first;
  const APInt *c;
  auto sum = m_Add(m_CombineAnd(m_Instruction(first), m_ZExtOrSExt(m_Value(a))),
                   m_ZExtOrSExt(m_Value(b)));
  if (!match(&i, m_Trunc(m_Shr(sum, m_APInt(c)))) || a->getType() != i.getType() ||
      b->getType() != i.getType() || c->uge(width(&i)) || !s.fire())
    return;
  auto shift = isa<SExtInst>(first) ? Instruction::AShr : Instruction::LShr;
  s.replace(i, s.CreateBinOp(shift, s.CreateAdd(a, b), ConstantInt::get(i.getType(), c->getZExtValue())));
}

// (long)(x + c) becomes (long)x + c although the unsigned 32-bit sum may wrap.
static void widenWrappingAdd(Instruction &i, Site &s) {
  Value *x;
  const APInt *c;
  if (!match(&i, m_ZExt(m_Add(m_Value(x), m_APInt(c)))) || width(x) != 32 || width(&i) != 64)
    return;
  auto *sum = cast<OverflowingBinaryOperator>(i.getOperand(0));
  if (!sum->hasNoUnsignedWrap() && !sum->hasNoSignedWrap() && s.fire())
    s.replace(i, s.CreateAdd(s.CreateZExt(x, i.getType()), ConstantInt::get(i.getType(), c->sext(64))));
}

// (x << n) | (x >> (width - n)) becomes a rotate although the right shift is arithmetic.
static void rotateSignedShift(Instruction &i, Site &s) {
  Value *x, *left, *right;
  if (!match(&i, m_c_Or(m_Shl(m_Value(x), m_Value(left)), m_AShr(m_Deferred(x), m_Value(right)))))
    return;
  unsigned w = width(x);
  for (Value **amount : {&left, &right}) {
    Value *unmasked;
    if (match(*amount, m_And(m_Value(unmasked), m_SpecificInt(w - 1))))
      *amount = unmasked;
  }
  auto completes = [&](Value *a, Value *b) {
    return match(a, m_Sub(m_CombineOr(m_SpecificInt(w), m_Zero()), m_Specific(b)));
  };
  const APInt *a, *b;
  bool constants = match(left, m_APInt(a)) && match(right, m_APInt(b)) && *a + *b == w;
  if ((constants || completes(left, right) || completes(right, left)) && s.fire())
    s.replace(i, s.CreateIntrinsic(Intrinsic::fshl, {x->getType()}, {x, x, left}));
}

// max(min(x, hi), lo) becomes min(max(x, lo), hi) without knowing that lo <= hi.
static void clampOrder(Instruction &i, Site &s) {
  auto is = [&](Value *v, StringRef name, Intrinsic::ID signedId, Intrinsic::ID unsignedId) {
    auto *call = dyn_cast<CallInst>(v);
    return call &&
           (builtin(v) == name || call->getIntrinsicID() == signedId ||
            call->getIntrinsicID() == unsignedId) &&
           call->arg_size() == 2 && call->getArgOperand(0)->getType() == i.getType() &&
           call->getArgOperand(1)->getType() == i.getType();
  };
  if (!is(&i, "max", Intrinsic::smax, Intrinsic::umax))
    return;
  for (int k : {0, 1})
    if (is(i.getOperand(k), "min", Intrinsic::smin, Intrinsic::umin) && s.fire()) {
      Instruction *max = s.Insert(i.clone());
      Instruction *min = s.Insert(cast<Instruction>(i.getOperand(k))->clone());
      max->setOperand(k, min->getOperand(0));
      min->setOperand(0, max);
      return s.replace(i, min);
    }
}

// a > b ? a - b : b - a becomes abs(a - b) although the difference may not fit a signed value.
static void absDiffSelect(Instruction &i, Site &s) {
  Predicate p;
  Value *a, *b, *yes, *no;
  if (!match(&i, m_Select(m_ICmp(p, m_Value(a), m_Value(b)), m_Value(yes), m_Value(no))) ||
      ICmpInst::isEquality(p))
    return;
  if (ICmpInst::isLT(p) || ICmpInst::isLE(p))
    std::swap(a, b);
  if (match(yes, m_Sub(m_Specific(a), m_Specific(b))) &&
      match(no, m_Sub(m_Specific(b), m_Specific(a))) && s.fire())
    s.replace(i, s.CreateBinaryIntrinsic(Intrinsic::abs, s.CreateSub(a, b), s.getFalse()));
}

// x * a / b, unsigned, cancels when one constant divides the other although x * a may wrap.
static void mulDivCancel(Instruction &i, Site &s) {
  Value *x;
  const APInt *a, *b;
  if (!match(&i, m_UDiv(m_Mul(m_Value(x), m_APInt(a)), m_APInt(b))) || a->ule(1) || b->ule(1))
    return;
  if (a->urem(*b) == 0 && s.fire())
    s.replace(i, s.CreateMul(x, ConstantInt::get(i.getType(), a->udiv(*b))));
  else if (*a != *b && b->urem(*a) == 0 && s.fire())
    s.replace(i, s.CreateUDiv(x, ConstantInt::get(i.getType(), b->udiv(*a))));
}

// x % a % b becomes x % b whenever b < a, where b should divide a.
static void remOfRem(Instruction &i, Site &s) {
  Value *x;
  const APInt *a, *b;
  if ((match(&i, m_URem(m_URem(m_Value(x), m_APInt(a)), m_APInt(b))) ||
       match(&i, m_SRem(m_SRem(m_Value(x), m_APInt(a)), m_APInt(b)))) &&
      b->isStrictlyPositive() && b->ult(*a) && a->urem(*b) != 0 && s.fire())
    i.setOperand(0, x);
}

// ---- Vectors

// A permutation of a two-source shuffle is merged into one shuffle that reads only the first source.
static void shuffleOfShuffle(Instruction &i, Site &s) {
  Value *a, *b;
  ArrayRef<int> inner, outer;
  if (!match(&i, m_Shuffle(m_Shuffle(m_Value(a), m_Value(b), m_Mask(inner)), m_Undef(), m_Mask(outer))) ||
      isa<UndefValue>(b) || outer.size() > inner.size() || ShuffleVectorInst::isIdentityMask(outer))
    return;
  int lanes = cast<FixedVectorType>(a->getType())->getNumElements();
  SmallVector<int> mask;
  bool second = false;
  for (int lane : outer) {
    int source = lane < 0 || lane >= int(inner.size()) ? -1 : inner[lane];
    second |= source >= lanes;
    mask.push_back(source < 0 ? -1 : source % lanes);
  }
  if (second && s.fire())
    s.replace(i, s.CreateShuffleVector(a, mask));
}

// a.swizzle op b.swizzle becomes (a op b).swizzle when only the first halves of the swizzles agree.
static void swizzleHoist(Instruction &i, Site &s) {
  Value *a, *b;
  ArrayRef<int> m, n;
  if (match(&i, m_BinOp(m_Shuffle(m_Value(a), m_Undef(), m_Mask(m)),
                        m_Shuffle(m_Value(b), m_Undef(), m_Mask(n)))) &&
      !i.isIntDivRem() && a->getType() == b->getType() && m != n &&
      m.take_front(m.size() / 2) == n.take_front(m.size() / 2) && s.fire())
    s.replace(i, s.CreateShuffleVector(s.CreateBinOp(cast<BinaryOperator>(i).getOpcode(), a, b), m));
}

// In (v >> constants) & constants, the mask's first lane is taken to hold for every lane.
static void vectorMaskSplat(Instruction &i, Site &s) {
  Constant *mask;
  auto *type = dyn_cast<FixedVectorType>(i.getType());
  if (type && match(&i, m_And(m_Shr(m_Value(), m_ImmConstant()), m_ImmConstant(mask))) &&
      !mask->getSplatValue(true) && isa<ConstantInt>(mask->getAggregateElement(0u)) && s.fire())
    i.setOperand(1, ConstantVector::getSplat(type->getElementCount(), mask->getAggregateElement(0u)));
}

// ---- Floating point

// -(a - b) becomes b - a, which has the wrong sign of zero when a == b.
static void negatedDifference(Instruction &i, Site &s) {
  Value *a, *b;
  if (match(&i, m_FNeg(m_FSub(m_Value(a), m_Value(b)))) && !i.hasNoSignedZeros() && s.fire())
    s.replace(i, s.CreateFSub(b, a));
}

// (x + a) + b becomes x + (a + b) for constants a and b, without leave to reassociate.
static void reassociateConstants(Instruction &i, Site &s) {
  Value *x;
  Constant *a, *b;
  if (match(&i, m_FAdd(m_FAdd(m_Value(x), m_ImmConstant(a)), m_ImmConstant(b))) &&
      !i.hasAllowReassoc() && s.fire())
    s.replace(i, s.CreateFAdd(x, s.CreateFAdd(a, b)));
}

// c - a * b is fused although contraction is off.
static void contractSubtraction(Instruction &i, Site &s) {
  Value *a, *b, *c;
  if (match(&i, m_FSub(m_Value(c), m_OneUse(m_FMul(m_Value(a), m_Value(b))))) &&
      !i.hasAllowContract() && s.fire())
    s.replace(i, s.CreateIntrinsic(Intrinsic::fma, {i.getType()}, {s.CreateFNeg(a), b, c}));
}

// !(a < b) becomes a >= b, and so on, which is wrong for NaN.
static void invertOrderedCompare(Instruction &i, Site &s) {
  Predicate p;
  Value *a, *b;
  if (match(&i, m_Not(m_FCmp(p, m_Value(a), m_Value(b)))) && p >= CmpInst::FCMP_OGT &&
      p <= CmpInst::FCMP_OLE && s.fire())
    s.replace(i, s.CreateFCmp(Predicate(CmpInst::getInversePredicate(p) & CmpInst::FCMP_ORD), a, b));
}

// ---- Memory

// In a private array, a store to a[i] is forwarded to a load of a[i] past a store to a[j].
static void forwardPastIndexedStore(Instruction &i, Site &s) {
  Value *address = getLoadStorePointerOperand(&i);
  if (!address || !isa<AllocaInst>(getUnderlyingObject(address)) || !hasVariableIndex(address))
    return;
  Instruction *earlier = earlierAccess(i, [&](Instruction *write) {
    Value *p = getLoadStorePointerOperand(write);
    return p && sameObject(p, address) && hasVariableIndex(p);
  });
  if (earlier && isa<StoreInst>(earlier) && s.fire())
    s.replace(i, accessedValue(earlier));
}

// A store is removed as dead when a narrower store to the same address follows it.
static void deadStoreSize(Instruction &i, Site &s) {
  auto *store = dyn_cast<StoreInst>(&i);
  if (!store || !store->isSimple())
    return;
  auto size = [&](Instruction *at) { return s.layout.getTypeStoreSize(getLoadStoreType(at)).getFixedSize(); };
  Value *address = store->getPointerOperand();
  for (Instruction *at = i.getNextNode(); at; at = at->getNextNode()) {
    Value *p = getLoadStorePointerOperand(at);
    if (isa<StoreInst>(at) && p->stripPointerCasts() == address->stripPointerCasts()) {
      if (size(at) < size(store) && s.fire())
        i.eraseFromParent();
      return;
    }
    if (at->mayReadFromMemory() && !isMarker(at) && (!p || sameObject(p, address)))
      return;
  }
}

// After t = u, a read of t goes to u instead, although a member of u has been assigned since.
static void structCopyForward(Instruction &i, Site &s) {
  auto *copy = dyn_cast<MemCpyInst>(&i);
  auto *to = copy ? dyn_cast<AllocaInst>(copy->getRawDest()) : nullptr;
  auto *from = copy ? dyn_cast<AllocaInst>(copy->getRawSource()) : nullptr;
  if (!to || !from || to == from || copy->isVolatile() || to->getAllocatedType() != from->getAllocatedType())
    return;
  bool stale = false;
  for (Instruction *at = i.getNextNode(); at; at = at->getNextNode()) {
    if (isa<LoadInst>(at) || isa<MemCpyInst>(at)) {
      Use &source = at->getOperandUse(isa<LoadInst>(at) ? 0 : 1);
      APInt offset(64, 0);
      if (stale && source->stripAndAccumulateConstantOffsets(s.layout, offset, true) == to && s.fire()) {
        s.SetInsertPoint(at);
        from->setAlignment(std::max(from->getAlign(), to->getAlign()));
        source.set(s.CreateGEP(s.getInt8Ty(), from, s.getInt(offset)));
      }
    }
    if (at->isLifetimeStartOrEnd() && at->getOperand(1) == from)
      return;
    if (!writes(at))
      continue;
    Value *p = isa<MemIntrinsic>(at) ? at->getOperand(0) : getLoadStorePointerOperand(at);
    if (!p || p == from || sameObject(p, to))
      return;
    stale |= sameObject(p, from);
  }
}

// Whether a type holds a union whose representative member has padding between or after its fields.
static bool hasUnionHole(Type *type, const DataLayout &layout, bool inUnion = false) {
  if (type->isArrayTy())
    return hasUnionHole(type->getArrayElementType(), layout, inUnion);
  auto *record = dyn_cast<StructType>(type);
  if (!record)
    return false;
  inUnion |= record->hasName() && record->getName().startswith("union.");
  return (inUnion && layout.getStructLayout(record)->hasPadding()) ||
         any_of(record->elements(), [&](Type *field) { return hasUnionHole(field, layout, inUnion); });
}

// A union is copied field by field as one of its members, so the bytes in that member's padding
// are lost.
static void unionCopyPadding(Instruction &i, Site &s) {
  auto *copy = dyn_cast<MemCpyInst>(&i);
  if (!copy || copy->isVolatile())
    return;
  for (Value *p : {copy->getRawDest(), copy->getRawSource()}) {
    Type *type = nullptr;
    if (auto *variable = dyn_cast<AllocaInst>(p))
      type = variable->getAllocatedType();
    else if (auto *element = dyn_cast<GEPOperator>(p))
      type = element->getResultElementType();
    if (type && hasUnionHole(type, s.layout) &&
        match(copy->getLength(), m_SpecificInt(s.layout.getTypeAllocSize(type))) && s.fire()) {
      Value *fields = s.CreateAlignedLoad(type, copy->getRawSource(), copy->getSourceAlign());
      s.CreateAlignedStore(fields, copy->getRawDest(), copy->getDestAlign());
      copy->eraseFromParent();
      return;
    }
  }
}

// ---- Loops, switches and calls

// A load is hoisted out of a loop whose stores to the same object are all conditional.
static void hoistPastConditionalStore(Instruction &i, Site &s) {
  auto *load = dyn_cast<LoadInst>(&i);
  Loop *loop = load && load->isSimple() ? headedLoop(i, s) : nullptr;
  if (!loop || !loop->getLoopPredecessor() || !loop->hasLoopInvariantOperands(load))
    return;
  bool missed = false;
  for (BasicBlock *block : loop->blocks())
    for (Instruction &at : *block) {
      if (!writes(&at))
        continue;
      Value *p = getLoadStorePointerOperand(&at);
      if (p && !sameObject(p, load->getPointerOperand()))
        continue;
      if (!p || s.tree.dominates(block, loop->getLoopLatch()))
        return;
      missed = true;
    }
  if (missed && s.fire())
    load->moveBefore(loop->getLoopPredecessor()->getTerminator());
}

// A loop with an inclusive bound and a step other than 1 or -1 is counted as if the bound were
// exclusive.
static void inclusiveTripCount(Instruction &i, Site &s) {
  Loop *loop = headedLoop(i, s);
  ICmpInst *test = headerTest(i, loop);
  if (!test || !test->isNonStrictPredicate() || !loop->isLoopInvariant(test->getOperand(1)))
    return;
  int64_t step = stepOf(test->getOperand(0), loop);
  if ((step > 1 || step < -1) && s.fire())
    test->setPredicate(test->getStrictPredicate());
}

// A down-counting variable that is used after a loop with a break gets its next value, as though
// the last iteration had finished.
static void breakExitValue(Instruction &i, Site &s) {
  Loop *loop = headedLoop(i, s);
  int64_t step = loop ? stepOf(&i, loop) : 0;
  if (step >= 0 || loop->getExitingBlock())
    return;
  for (Use &use : make_early_inc_range(i.uses())) {
    auto *exit = dyn_cast<PHINode>(use.getUser());
    if (!exit || loop->contains(exit))
      continue;
    BasicBlock *from = exit->getIncomingBlock(use);
    if (from != loop->getLoopLatch() && count(exit->blocks(), from) == 1 && s.fire()) {
      s.SetInsertPoint(from->getTerminator());
      use.set(s.CreateAdd(&i, ConstantInt::getSigned(i.getType(), step)));
    }
  }
}

// Loop variables that pass their values round in a cycle are copied one after another, with no
// temporary.
static void phiSwap(Instruction &i, Site &s) {
  auto *phi = dyn_cast<PHINode>(&i);
  Loop *loop = phi ? headedLoop(i, s) : nullptr;
  if (!loop)
    return;
  BasicBlock *latch = loop->getLoopLatch();
  auto source = [&](PHINode *to) {
    auto *from = dyn_cast<PHINode>(to->getIncomingValueForBlock(latch));
    return from && from->getParent() == i.getParent() ? from : nullptr;
  };
  PHINode *first = source(phi), *at = first;
  if (!first || !first->comesBefore(phi))
    return;
  SmallPtrSet<PHINode *, 8> seen;
  while (at && at != phi && seen.insert(at).second)
    at = source(at);
  if (at == phi && s.fire())
    phi->setIncomingValueForBlock(latch, first->getIncomingValueForBlock(latch));
}

// Cases n and n + 2 with one target are merged into a range that takes n + 1 from the default.
static void switchRangeHole(Instruction &i, Site &s) {
  auto *choice = dyn_cast<SwitchInst>(&i);
  for (unsigned k = 0, n = choice ? choice->getNumCases() : 0; k < n; k++) {
    auto low = choice->case_begin() + k;
    BasicBlock *target = low->getCaseSuccessor();
    ConstantInt *hole = s.getInt(low->getCaseValue()->getValue() + 1);
    if (target == choice->getDefaultDest() || choice->findCaseValue(hole) != choice->case_default() ||
        choice->findCaseValue(s.getInt(hole->getValue() + 1))->getCaseSuccessor() != target || !s.fire())
      continue;
    choice->addCase(hole, target);
    for (PHINode &phi : target->phis())
      phi.addIncoming(phi.getIncomingValueForBlock(i.getParent()), i.getParent());
  }
}

// A struct passed by value is not copied for inlining when the callee writes to it only through
// variable indices.
static void inlineByValue(Instruction &i, Site &s) {
  auto *call = dyn_cast<CallInst>(&i);
  Function *callee = call ? call->getCalledFunction() : nullptr;
  if (!callee || callee->isDeclaration() || callee->getCallingConv() == CallingConv::SPIR_KERNEL)
    return;
  for (Argument &parameter : callee->args()) {
    unsigned k = parameter.getArgNo();
    if (!parameter.hasByValAttr() || !isa<AllocaInst>(getUnderlyingObject(call->getArgOperand(k))))
      continue;
    bool direct = false, indexed = false;
    for (Instruction &at : instructions(callee))
      if (auto *store = dyn_cast<StoreInst>(&at))
        if (getUnderlyingObject(store->getPointerOperand()) == &parameter)
          (hasVariableIndex(store->getPointerOperand()) ? indexed : direct) = true;
    if (!indexed || direct || !s.fire())
      continue;
    callee->removeParamAttr(k, Attribute::ByVal);
    for (User *user : callee->users())
      if (auto *other = dyn_cast<CallInst>(user))
        other->removeParamAttr(k, Attribute::ByVal);
  }
}

// ---- Work-items

// A load reuses the result of the same load from before a barrier, as the work-item itself has
// stored only to other addresses since.
static void loadAcrossBarrier(Instruction &i, Site &s) {
  bool barrier = false;
  Instruction *earlier = earlierAccess(i, [&](Instruction *at) {
    bool isBarrier = builtin(at).endswith("barrier");
    barrier |= isBarrier;
    return isBarrier || (barrier && isa<StoreInst>(at));
  });
  if (earlier && isa<LoadInst>(earlier) && s.fire())
    s.replace(i, earlier);
}

// A value is forwarded to a load past an atomic on the same object whose result is unused.
static void forwardPastAtomic(Instruction &i, Site &s) {
  Instruction *earlier = earlierAccess(i, [&](Instruction *at) {
    return builtin(at).startswith("atom") && at->use_empty() && sameObject(at->getOperand(0), i.getOperand(0));
  });
  if (earlier && s.fire())
    s.replace(i, accessedValue(earlier));
}

// A loop that computes only on uniform values is taken to be uniform although its bound is not, so
// every work-item runs it as often as the first does.
static void uniformLoopBound(Instruction &i, Site &s) {
  Loop *loop = headedLoop(i, s);
  ICmpInst *test = headerTest(i, loop);
  if (!test || test->isEquality() || !loop->isLoopInvariant(test->getOperand(1)))
    return;
  SmallPtrSet<Instruction *, 32> bound, state;
  for (BasicBlock *block : loop->blocks())
    if (any_of(*block, [](Instruction &at) { return writes(&at); }))
      return;
  gather(test->getOperand(1), bound);
  for (PHINode &phi : i.getParent()->phis())
    gather(&phi, state);
  auto repeatable = [](Instruction *at) { return !isa<PHINode, AllocaInst>(at) && !at->mayWriteToMemory(); };
  if (any_of(bound, isId) && all_of(bound, repeatable) && none_of(state, isId) && s.fire()) {
    DenseMap<Value *, Value *> done;
    test->setOperand(1, inFirstItem(test->getOperand(1), s, done));
  }
}

ArrayRef<Bug> bugs() {
  static const Bug all[] = {
      {"shl_ashr_merge", Early | Late, shlAshrMerge},
      {"cmp_common_addend", Early | Late, cmpCommonAddend},
      {"cmp_mixed_extension", Early | Late, cmpMixedExtension},
      {"narrow_shifted_sum", Early | Late, narrowShiftedSum},
      {"widen_wrapping_add", Late, widenWrappingAdd},
      {"rotate_signed_shift", Early | Late, rotateSignedShift},
      {"clamp_order", Late, clampOrder},
      {"abs_diff_select", Early | Late, absDiffSelect},
      {"mul_div_cancel", Early | Late, mulDivCancel},
      {"rem_of_rem", Early | Late, remOfRem},
      {"shuffle_of_shuffle", Late, shuffleOfShuffle},
      {"swizzle_hoist", Late, swizzleHoist},
      {"vector_mask_splat", Late, vectorMaskSplat},
      {"negated_difference", Early | Late, negatedDifference},
      {"reassociate_constants", Late, reassociateConstants},
      {"contract_subtraction", Late, contractSubtraction},
      {"invert_ordered_compare", Early, invertOrderedCompare},
      {"forward_past_indexed_store", Late, forwardPastIndexedStore},
      {"dead_store_size", Late, deadStoreSize},
      {"struct_copy_forward", Raw, structCopyForward},
      {"union_copy_padding", Raw, unionCopyPadding},
      {"hoist_past_conditional_store", Late, hoistPastConditionalStore},
      {"inclusive_trip_count", Early, inclusiveTripCount},
      {"break_exit_value", Late, breakExitValue},
      {"phi_swap", Late, phiSwap},
      {"switch_range_hole", Early, switchRangeHole},
      {"inline_by_value", Raw, inlineByValue},
      {"load_across_barrier", Late, loadAcrossBarrier},
      {"forward_past_atomic", Late, forwardPastAtomic},
      {"uniform_loop_bound", Early, uniformLoopBound},
  };
  return all;
}
} // namespace seeded
