// A second set of thirty seeded optimiser bugs for PoCL. See hook.h for how they are loaded and chosen.
#include "helpers.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

namespace seeded {
using namespace PatternMatch;
using Predicate = CmpInst::Predicate;

// ---- Helpers

// Whether v is the signed integer absolute value of something.
static bool isAbs(Value *v) {
  if (builtin(v) != "abs")
    return match(v, m_Intrinsic<Intrinsic::abs>(m_Value(), m_Zero()));
  return StringRef("csil").contains(cast<CallInst>(v)->getCalledFunction()->getName().back());
}

static int64_t sizeOf(Instruction *access, Site &s) {
  return s.layout.getTypeStoreSize(getLoadStoreType(access)).getFixedSize();
}

// How many bytes q lies after p, if that is a constant.
static Optional<int64_t> distance(Value *p, Value *q, Site &s) {
  return p->getType() == q->getType() ? isPointerOffset(p, q, s.layout) : None;
}

static StoreInst *plainStore(Value *v) {
  auto *store = dyn_cast<StoreInst>(v);
  return store && store->isSimple() ? store : nullptr;
}

static Value *unextended(Value *v) { return isa<SExtInst, ZExtInst>(v) ? cast<Instruction>(v)->getOperand(0) : v; }

// ---- Integer folds

// (a - b) / c and (a - b) % c, signed, become unsigned because a and b are both known not to be negative.
static void differenceSign(Instruction &i, Site &s) {
  Value *a, *b;
  const APInt *c;
  bool divide = i.getOpcode() == Instruction::SDiv;
  if ((divide || i.getOpcode() == Instruction::SRem) && match(i.getOperand(0), m_Sub(m_Value(a), m_Value(b))) &&
      match(i.getOperand(1), m_APInt(c)) && c->sgt(1) && isKnownNonNegative(a, s.layout) &&
      isKnownNonNegative(b, s.layout) && s.fire())
    s.replace(i, s.CreateBinOp(divide ? Instruction::UDiv : Instruction::URem, i.getOperand(0), i.getOperand(1)));
}

// x / c compared with a constant becomes a range test of x, with bounds worked out as if signed division rounded down.
static void quotientRange(Instruction &i, Site &s) {
  Predicate p;
  Value *x;
  const APInt *c, *k;
  if (!match(&i, m_ICmp(p, m_SDiv(m_Value(x), m_APInt(c)), m_APInt(k))) || !c->sgt(1) || k->sgt(0) ||
      CmpInst::isUnsigned(p))
    return;
  bool overflow;
  APInt low = k->smul_ov(*c, overflow);
  bool upper = p == CmpInst::ICMP_SGT || p == CmpInst::ICMP_SLE;
  if (overflow || (upper && k->isZero()) || !s.fire())
    return;
  auto constant = [&](const APInt &n) { return ConstantInt::get(x->getType(), n); };
  if (ICmpInst::isEquality(p))
    s.replace(i, s.CreateICmp(p == CmpInst::ICMP_EQ ? CmpInst::ICMP_ULT : CmpInst::ICMP_UGE,
                              s.CreateSub(x, constant(low)), constant(*c)));
  else
    s.replace(i, s.CreateICmp(p, x, constant(upper ? low + *c - 1 : low)));
}

// (x & a) != 0 && (x & b) != 0, or its negation, becomes one test of all the bits although a mask has more than one bit.
static void mergeMaskTests(Instruction &i, Site &s) {
  Predicate p, q;
  Value *left, *right, *x;
  const APInt *a, *b;
  bool both = match(&i, m_LogicalAnd(m_Value(left), m_Value(right)));
  if ((!both && !match(&i, m_LogicalOr(m_Value(left), m_Value(right)))) ||
      !match(left, m_ICmp(p, m_And(m_Value(x), m_APInt(a)), m_Zero())) ||
      !match(right, m_ICmp(q, m_And(m_Specific(x), m_APInt(b)), m_Zero())) || p != q ||
      p != (both ? CmpInst::ICMP_NE : CmpInst::ICMP_EQ) || (a->isPowerOf2() && b->isPowerOf2()) || !s.fire())
    return;
  Constant *mask = ConstantInt::get(x->getType(), *a | *b);
  s.replace(i, s.CreateICmp(CmpInst::getInversePredicate(p), s.CreateAnd(x, mask), mask));
}

// In (x >> c) & mask, the arithmetic shift becomes logical when the mask drops the top bit, although it keeps other copies of the sign.
static void demandedSignBits(Instruction &i, Site &s) {
  Value *x;
  const APInt *c, *mask;
  if (match(&i, m_And(m_AShr(m_Value(x), m_APInt(c)), m_APInt(mask))) && !mask->isNegative() &&
      c->ugt(mask->countLeadingZeros()) && s.fire())
    i.setOperand(0, s.CreateLShr(x, ConstantInt::get(x->getType(), *c)));
}

// A 64-bit left shift by a variable, truncated, is done in 32 bits although the amount may be 32 or more.
static void narrowVariableShift(Instruction &i, Site &s) {
  Value *x, *n;
  if (!match(&i, m_Trunc(m_Shl(m_Value(x), m_Value(n)))) || width(x) != 64 || width(&i) > 32 || isa<Constant>(n) ||
      computeKnownBits(n, s.layout).getMaxValue().ult(32) || !s.fire())
    return;
  Type *word = i.getType()->getWithNewBitWidth(32);
  s.replace(i, s.CreateTrunc(s.CreateShl(s.CreateTrunc(x, word), s.CreateAnd(s.CreateTrunc(n, word), 31)), i.getType()));
}

// (x >> a) >> b, or the same to the left, with a variable amount becomes one shift by a + b although the sum may reach the width.
static void shiftOfShift(Instruction &i, Site &s) {
  auto *inner = i.isShift() ? dyn_cast<BinaryOperator>(i.getOperand(0)) : nullptr;
  if (!inner || inner->getOpcode() != i.getOpcode())
    return;
  Value *a = inner->getOperand(1), *b = i.getOperand(1);
  auto most = [&](Value *v) { return computeKnownBits(v, s.layout).getMaxValue().getLimitedValue(64); };
  if (!(isa<Constant>(a) && isa<Constant>(b)) && isPowerOf2_32(width(&i)) && most(a) + most(b) >= width(&i) && s.fire())
    s.replace(i, s.CreateBinOp(inner->getOpcode(), inner->getOperand(0), s.CreateAnd(s.CreateAdd(a, b), width(&i) - 1)));
}

// A product of two variables known to fit 24 unsigned bits uses the signed 24-bit multiplier.
static void signedMul24(Instruction &i, Site &s) {
  if (i.getOpcode() != Instruction::Mul || width(&i) != 32 || isa<Constant>(i.getOperand(1)) ||
      isa<Constant>(i.getOperand(0)))
    return;
  auto bits = [&](int k) { return computeKnownBits(i.getOperand(k), s.layout).countMaxActiveBits(); };
  auto low = [&](int k) { return s.CreateAShr(s.CreateShl(i.getOperand(k), 8), 8); };
  if (std::max(bits(0), bits(1)) == 24 && s.fire())
    s.replace(i, s.CreateMul(low(0), low(1)));
}

// c ? y - x : x becomes x - (c ? y : 0), as if subtraction commuted.
static void selectIntoOperand(Instruction &i, Site &s) {
  if (!isa<SelectInst>(i))
    return;
  for (int k : {1, 2}) {
    Value *x = i.getOperand(3 - k), *y, *zero = Constant::getNullValue(i.getType());
    if (match(i.getOperand(k), m_Sub(m_Value(y), m_Specific(x))) && !isa<Constant>(x) && y != zero && s.fire())
      return s.replace(i, s.CreateSub(x, s.CreateSelect(i.getOperand(0), k == 1 ? y : zero, k == 1 ? zero : y)));
  }
}

// abs(x), read as signed and then widened, shifted, divided or compared, is taken never to be negative, which is wrong for the least value.
static void absNotNegative(Instruction &i, Site &s) {
  if (!isa<SExtInst, BinaryOperator, ICmpInst>(i) || !isAbs(i.getOperand(0)))
    return;
  Value *x = i.getOperand(0);
  if (isa<SExtInst>(i)) {
    if (s.fire())
      s.replace(i, s.CreateZExt(x, i.getType()));
    return;
  }
  Value *y = i.getOperand(1);
  if (i.getOpcode() == Instruction::AShr && s.fire())
    return s.replace(i, s.CreateLShr(x, y));
  if (!isKnownNonNegative(y, s.layout))
    return;
  if (i.getOpcode() == Instruction::SDiv && s.fire())
    return s.replace(i, s.CreateUDiv(x, y));
  if (i.getOpcode() == Instruction::SRem && s.fire())
    return s.replace(i, s.CreateURem(x, y));
  if (auto *test = dyn_cast<ICmpInst>(&i); test && test->isSigned() && s.fire())
    test->setPredicate(test->getUnsignedPredicate());
}

// A sign extension followed by a zero extension becomes one sign extension.
static void extensionPair(Instruction &i, Site &s) {
  Value *x;
  if (match(&i, m_ZExt(m_SExt(m_Value(x)))) && width(x) >= 8 && s.fire())
    s.replace(i, s.CreateSExt(x, i.getType()));
}

// ---- Vectors

// A swizzle reinterpreted as wider lanes becomes a swizzle of the wide lanes, without checking the order of the parts within each.
static void widenShuffleLanes(Instruction &i, Site &s) {
  Value *v;
  ArrayRef<int> mask;
  if (!match(&i, m_BitCast(m_Shuffle(m_Value(v), m_Undef(), m_Mask(mask)))) || !i.getType()->isVectorTy() ||
      width(v) < 8 || width(&i) <= width(v))
    return;
  int parts = width(&i) / width(v), lanes = cast<FixedVectorType>(v->getType())->getNumElements();
  SmallVector<int> wide;
  bool disordered = false;
  for (int k = 0; k < int(mask.size()); k++) {
    if (k % parts == 0)
      wide.push_back(mask[k] / parts);
    if (mask[k] < 0 || mask[k] >= lanes || mask[k] / parts != wide.back())
      return;
    disordered |= mask[k] % parts != k % parts;
  }
  if (disordered && lanes % parts == 0 && s.fire())
    s.replace(i, s.CreateShuffleVector(s.CreateBitCast(v, FixedVectorType::get(i.getType()->getScalarType(), lanes / parts)), wide));
}

// A vector comparison of which only one lane is used becomes a scalar comparison, which gives 1 for true where -1 is due.
static void scalariseCompare(Instruction &i, Site &s) {
  Value *test, *lane;
  if (match(&i, m_ExtractElt(m_OneUse(m_SExt(m_Value(test))), m_Value(lane))) && isa<CmpInst>(test) && s.fire())
    s.replace(i, s.CreateZExt(s.CreateExtractElement(test, lane), i.getType()));
}

// An operand made by broadcasting a variable is still taken to be a broadcast after a lane other than the first is assigned.
static void splatAfterInsert(Instruction &i, Site &s) {
  if (!isa<BinaryOperator, CmpInst>(i) || i.isIntDivRem())
    return;
  for (Use &operand : i.operands()) {
    Value *v;
    uint64_t lane;
    if (match(operand.get(), m_InsertElt(m_Value(v), m_Value(), m_ConstantInt(lane))) && lane && !isa<Constant>(v) &&
        getSplatValue(v) && s.fire())
      operand.set(v);
  }
}

// ---- Floating point

// a < b ? a : b, and the like, becomes fmin or fmax, which is wrong when the value chosen by default is NaN.
static void selectToFmin(Instruction &i, Site &s) {
  Predicate p;
  Value *a, *b, *yes, *no;
  if (!match(&i, m_Select(m_FCmp(p, m_Value(a), m_Value(b)), m_Value(yes), m_Value(no))) || p < CmpInst::FCMP_OGT ||
      p > CmpInst::FCMP_OLE || !((yes == a && no == b) || (yes == b && no == a)) || isa<Constant>(no) ||
      i.hasNoNaNs() || !s.fire())
    return;
  bool least = (p >= CmpInst::FCMP_OLT) == (yes == a);
  s.replace(i, s.CreateBinaryIntrinsic(least ? Intrinsic::minnum : Intrinsic::maxnum, a, b));
}

// (float)a + (float)b, or the difference, is done on the integers and converted once although it may overflow or round differently.
static void convertSum(Instruction &i, Site &s) {
  Value *a, *b;
  bool add = i.getOpcode() == Instruction::FAdd;
  if ((add || i.getOpcode() == Instruction::FSub) && match(&i, m_BinOp(m_SIToFP(m_Value(a)), m_SIToFP(m_Value(b)))) &&
      a->getType() == b->getType() && s.fire())
    s.replace(i, s.CreateSIToFP(add ? s.CreateAdd(a, b) : s.CreateSub(a, b), i.getType()));
}

// x * (c ? 1.0 : 0.0) becomes c ? x : 0.0, which is wrong for negative, infinite and NaN x.
static void multiplyByFlag(Instruction &i, Site &s) {
  Value *c, *x;
  auto flag = m_CombineOr(m_Select(m_Value(c), m_FPOne(), m_PosZeroFP()),
                          m_CombineOr(m_UIToFP(m_ZExtOrSelf(m_Value(c))), m_SIToFP(m_ZExt(m_Value(c)))));
  if (i.getOpcode() != Instruction::FMul || i.hasNoSignedZeros())
    return;
  for (int k : {0, 1})
    if (x = i.getOperand(1 - k); match(i.getOperand(k), flag) && width(c) == 1 && s.fire())
      return s.replace(i, s.CreateSelect(c, x, Constant::getNullValue(i.getType())));
}

// ---- Memory

// Stores to adjacent elements are merged at the place of the second, past a load from the same object at a variable index.
static void mergeStoresPastLoad(Instruction &i, Site &s) {
  StoreInst *store = plainStore(&i);
  if (!store)
    return;
  Value *address = store->getPointerOperand();
  bool read = false;
  for (Instruction *at = i.getNextNode(); at; at = at->getNextNode()) {
    Value *p = getLoadStorePointerOperand(at);
    if (!p && at->mayReadOrWriteMemory())
      return;
    if (!p || !sameObject(p, address))
      continue;
    Optional<int64_t> gap = distance(address, p, s);
    if (isa<StoreInst>(at)) {
      if (read && gap && *gap == sizeOf(&i, s) && getLoadStoreType(at) == getLoadStoreType(&i) && s.fire())
        i.moveBefore(at);
      return;
    }
    if (gap)
      return;
    read = true;
  }
}

// A stored integer is forwarded to a narrower load of its upper part, shifted by the offset in elements where bytes are meant.
static void forwardPartOffset(Instruction &i, Site &s) {
  auto *load = dyn_cast<LoadInst>(&i);
  if (!load || !load->isSimple() || !i.getType()->isIntegerTy() || width(&i) <= 8)
    return;
  for (Instruction *at = i.getPrevNode(); at; at = at->getPrevNode()) {
    if (!writes(at))
      continue;
    StoreInst *store = plainStore(at);
    if (!store)
      return;
    if (!sameObject(store->getPointerOperand(), load->getPointerOperand()))
      continue;
    Optional<int64_t> gap = distance(store->getPointerOperand(), load->getPointerOperand(), s);
    if (gap && *gap > 0 && *gap + sizeOf(&i, s) <= sizeOf(at, s) && getLoadStoreType(at)->isIntegerTy() && s.fire())
      s.replace(i, s.CreateTrunc(s.CreateLShr(store->getValueOperand(), *gap / sizeOf(&i, s) * 8), i.getType()));
    return;
  }
}

// A store that puts back a value loaded from the same address is removed although a store at another variable index came between.
static void restoringStore(Instruction &i, Site &s) {
  StoreInst *store = plainStore(&i);
  auto *load = store ? dyn_cast<LoadInst>(store->getValueOperand()) : nullptr;
  if (!load || load->getParent() != i.getParent() || load->getPointerOperand() != store->getPointerOperand())
    return;
  Value *address = store->getPointerOperand();
  bool missed = false;
  for (Instruction *at = load; at != &i; at = at->getNextNode()) {
    if (!writes(at))
      continue;
    Value *p = getLoadStorePointerOperand(at);
    if (!p || distance(address, p, s) == Optional<int64_t>(0))
      return;
    missed |= sameObject(p, address) && !distance(address, p, s);
  }
  if (missed && s.fire())
    i.eraseFromParent();
}

// A store through c ? p : q is taken to touch only p's object, so a value is forwarded past it to a load from q's.
static void aliasSelectArm(Instruction &i, Site &s) {
  Instruction *earlier = earlierAccess(i, [&](Instruction *at) {
    Value *p = getLoadStorePointerOperand(at);
    auto *choice = p ? dyn_cast<SelectInst>(getUnderlyingObject(p)) : nullptr;
    return choice && sameObject(choice->getFalseValue(), i.getOperand(0)) &&
           !sameObject(choice->getTrueValue(), i.getOperand(0));
  });
  if (earlier && s.fire())
    s.replace(i, accessedValue(earlier));
}

// A block copy or fill is cut short where a later store overwrites part of its second half, although that store stops before the end.
static void trimBlockCopy(Instruction &i, Site &s) {
  auto *block = dyn_cast<MemIntrinsic>(&i);
  auto *length = block && !block->isVolatile() ? dyn_cast<ConstantInt>(block->getLength()) : nullptr;
  if (!length)
    return;
  int64_t size = length->getSExtValue();
  for (Instruction *at = i.getNextNode(); at; at = at->getNextNode()) {
    Value *p = getLoadStorePointerOperand(at);
    if (at->mayReadFromMemory() && !isMarker(at) && (!p || sameObject(p, block->getRawDest())))
      return;
    Optional<int64_t> gap = plainStore(at) ? distance(block->getRawDest(), p, s) : None;
    if (gap && *gap * 2 >= size && *gap + sizeOf(at, s) < size && s.fire())
      return block->setLength(ConstantInt::get(length->getType(), *gap));
  }
}

// ---- Loops, branches and calls

// Splits the address base[counter + offset], for a counter that steps by one.
static bool counted(Value *p, Loop *loop, Value *&base, Value *&counter, int64_t &offset) {
  auto *element = dyn_cast<GetElementPtrInst>(p);
  if (!element || element->getNumIndices() == 0 ||
      !all_of(drop_end(element->operands()), [&](Value *v) { return loop->isLoopInvariant(v); }))
    return false;
  base = element->getPointerOperand();
  counter = unextended(element->getOperand(element->getNumIndices()));
  Value *x;
  ConstantInt *c;
  offset = 0;
  if (match(counter, m_Add(m_Value(x), m_ConstantInt(c))))
    counter = x, offset = c->getSExtValue();
  else if (match(counter, m_Sub(m_Value(x), m_ConstantInt(c))))
    counter = x, offset = -c->getSExtValue();
  return stepOf(counter, loop) == 1;
}

// A loop is pipelined so that each load comes before the previous iteration's store, although that store writes the element loaded.
static void pipelineCarriedLoad(Instruction &i, Site &s) {
  auto *load = dyn_cast<LoadInst>(&i);
  Loop *loop = load && load->isSimple() ? s.loops.getLoopFor(i.getParent()) : nullptr;
  Value *base, *counter, *otherBase, *otherCounter;
  int64_t offset, otherOffset;
  if (!loop || !loop->getLoopLatch() || !counted(load->getPointerOperand(), loop, base, counter, offset))
    return;
  for (Instruction *at = i.getNextNode(); at; at = at->getNextNode()) {
    StoreInst *store = plainStore(at);
    if (!store || getLoadStoreType(at) != i.getType() ||
        !counted(store->getPointerOperand(), loop, otherBase, otherCounter, otherOffset) || base != otherBase ||
        counter != otherCounter || otherOffset != offset + 1 ||
        !s.tree.dominates(i.getParent(), loop->getLoopLatch()) || !s.fire())
      continue;
    s.SetInsertPoint(at);
    Value *ahead = s.CreateAlignedLoad(i.getType(), store->getPointerOperand(), store->getAlign());
    s.SetInsertPoint(&loop->getHeader()->front());
    PHINode *stale = s.CreatePHI(i.getType(), 2), *later = s.CreatePHI(s.getInt1Ty(), 2);
    for (BasicBlock *from : predecessors(loop->getHeader())) {
      stale->addIncoming(loop->contains(from) ? ahead : Constant::getNullValue(i.getType()), from);
      later->addIncoming(s.getInt1(loop->contains(from)), from);
    }
    s.SetInsertPoint(&i);
    return s.replace(i, s.CreateSelect(later, stale, s.Insert(i.clone())));
  }
}

// An 8-bit or 16-bit variable that a loop steps by a constant is widened to int although it may wrap.
static void widenNarrowCounter(Instruction &i, Site &s) {
  auto *phi = isa<ZExtInst, SExtInst>(i) ? dyn_cast<PHINode>(i.getOperand(0)) : nullptr;
  Loop *loop = phi && phi->getType()->isIntegerTy() && width(phi) >= 8 && width(phi) <= 16 ? headedLoop(*phi, s) : nullptr;
  if (!loop || !loop->getLoopPredecessor() || phi->getNumIncomingValues() != 2)
    return;
  BasicBlock *before = loop->getLoopPredecessor(), *latch = loop->getLoopLatch();
  int64_t step = stepOf(phi, loop);
  ConstantInt *c;
  if (match(phi->getIncomingValueForBlock(latch), m_Trunc(m_Add(m_ZExtOrSExt(m_Specific(phi)), m_ConstantInt(c)))))
    step = c->getSExtValue();
  // The loop's own test keeps the narrow value.
  auto tests = [&](User *u) { return isa<ICmpInst>(u) && loop->isLoopExiting(cast<Instruction>(u)->getParent()); };
  auto inside = [&](User *u) { return loop->contains(cast<Instruction>(u)); };
  auto feedsBack = [&](User *u) { return u->hasOneUse() && u->user_back() == phi->getIncomingValueForBlock(latch); };
  if (!step || !all_of(i.users(), inside) || any_of(i.users(), tests) || all_of(i.users(), feedsBack) || !s.fire())
    return;
  s.SetInsertPoint(phi);
  PHINode *wide = s.CreatePHI(i.getType(), 2);
  s.SetInsertPoint(before->getTerminator());
  wide->addIncoming(s.CreateIntCast(phi->getIncomingValueForBlock(before), i.getType(), isa<SExtInst>(i)), before);
  s.SetInsertPoint(latch->getTerminator());
  wide->addIncoming(s.CreateAdd(wide, ConstantInt::getSigned(i.getType(), step)), latch);
  s.replace(i, wide);
}

// "if (c) last = i" in a rising loop becomes a maximum reduction although the starting value may exceed the counter.
static void lastIndexAsMaximum(Instruction &i, Site &s) {
  Loop *loop = isa<SelectInst>(i) ? s.loops.getLoopFor(i.getParent()) : nullptr;
  if (!loop || !loop->getLoopLatch() || !loop->getLoopPredecessor())
    return;
  for (int k : {1, 2}) {
    auto *last = dyn_cast<PHINode>(i.getOperand(3 - k));
    Value *index = i.getOperand(k), *counter = isa<TruncInst>(index) ? cast<TruncInst>(index)->getOperand(0) : index;
    if (last && last->getParent() == loop->getHeader() && last->getIncomingValueForBlock(loop->getLoopLatch()) == &i &&
        stepOf(counter, loop) > 0 &&
        !match(last->getIncomingValueForBlock(loop->getLoopPredecessor()), m_NonPositive()) && s.fire())
      return i.setOperand(k, s.CreateBinaryIntrinsic(Intrinsic::smax, index, last));
  }
}

// A switch on a computed value whose cases all fit a byte looks only at the low byte although the upper bits may be set.
static void narrowSwitch(Instruction &i, Site &s) {
  auto *choice = dyn_cast<SwitchInst>(&i);
  Value *x = choice ? choice->getCondition() : nullptr;
  if (x && isa<BinaryOperator>(x) && choice->getNumCases() >= 3 &&
      all_of(choice->cases(), [](auto &c) { return c.getCaseValue()->getValue().isIntN(8); }) &&
      computeKnownBits(x, s.layout).countMaxActiveBits() > 8 && s.fire())
    choice->setCondition(s.CreateAnd(x, 255));
}

// A comparison is decided by an enclosing branch's comparison of the same value although one is signed and the other unsigned.
static void impliedSignedness(Instruction &i, Site &s) {
  auto *test = dyn_cast<ICmpInst>(&i);
  if (!test || test->isEquality() || !test->getOperand(0)->getType()->isIntegerTy())
    return;
  for (DomTreeNode *node = s.tree[i.getParent()]->getIDom(); node; node = node->getIDom()) {
    Predicate p;
    Value *bound;
    BasicBlock *arms[2];
    if (!match(node->getBlock()->getTerminator(),
               m_Br(m_ICmp(p, m_Specific(test->getOperand(0)), m_Value(bound)), arms[0], arms[1])) ||
        ICmpInst::isEquality(p) || CmpInst::isSigned(p) == test->isSigned() || arms[0] == arms[1])
      continue;
    Value *outer = node->getBlock()->getTerminator()->getOperand(0);
    for (int k : {0, 1}) {
      if (!s.tree.dominates(BasicBlockEdge(node->getBlock(), arms[k]), i.getParent()))
        continue;
      Optional<bool> known = isImpliedCondition(outer, test->getFlippedSignednessPredicate(), test->getOperand(0),
                                                test->getOperand(1), s.layout, k == 0);
      if (known && s.fire())
        return s.replace(i, s.getInt1(*known));
    }
  }
}

// In t = f(&t), the struct result is built directly in t although the callee still reads t.
static void returnSlot(Instruction &i, Site &s) {
  auto *call = dyn_cast<CallInst>(&i);
  auto *copy = call && call->hasStructRetAttr() ? dyn_cast_or_null<MemCpyInst>(i.getNextNode()) : nullptr;
  if (!copy || copy->getRawSource() != call->getArgOperand(0) || !isa<AllocaInst>(copy->getRawDest()) ||
      !call->getCalledFunction())
    return;
  for (unsigned k = 1; k < call->arg_size(); k++)
    if (call->getArgOperand(k)->getType()->isPointerTy() && !call->isByValArgument(k) &&
        sameObject(call->getArgOperand(k), copy->getRawDest()) && s.fire()) {
      call->setArgOperand(0, copy->getRawDest());
      call->getCalledFunction()->removeParamAttr(0, Attribute::NoAlias);
      copy->eraseFromParent();
      return;
    }
}

// ---- Work-items

// A store is removed as dead when the work-item overwrites it two barriers later and has read only other addresses in between.
static void deadStoreAcrossBarriers(Instruction &i, Site &s) {
  StoreInst *store = plainStore(&i);
  if (!store || isa<AllocaInst>(getUnderlyingObject(store->getPointerOperand())))
    return;
  int barriers = 0;
  for (Instruction *at = i.getNextNode(); at; at = at->getNextNode()) {
    Value *p = getLoadStorePointerOperand(at);
    if (p == store->getPointerOperand()) {
      if (barriers >= 2 && plainStore(at) && getLoadStoreType(at) == getLoadStoreType(&i) && s.fire())
        i.eraseFromParent();
      return;
    }
    if (builtin(at).endswith("barrier"))
      barriers++;
    else if (!p && at->mayReadFromMemory() && !isMarker(at))
      return;
  }
}

// Two like atomics on one address, with results unused, are combined at the second, past a different atomic on the same object.
static void combineAtomics(Instruction &i, Site &s) {
  auto isAtomic = [](Instruction *at) { return builtin(at).startswith("atomic_") || builtin(at).startswith("atom_"); };
  if (!isAtomic(&i) || !i.use_empty() || i.getType()->isVoidTy())
    return;
  bool passed = false;
  for (Instruction *at = i.getNextNode(); at; at = at->getNextNode()) {
    if (!isAtomic(at)) {
      Value *p = getLoadStorePointerOperand(at);
      if (at->mayReadOrWriteMemory() && (!p || sameObject(p, i.getOperand(0))))
        return;
    } else if (builtin(at) != builtin(&i)) {
      passed |= sameObject(at->getOperand(0), i.getOperand(0));
    } else if (at->getOperand(0) == i.getOperand(0)) {
      if (passed && at->use_empty() && s.fire())
        i.moveBefore(at);
      return;
    }
  }
}

// An index chosen between two uniform values is taken to be uniform although the condition is not, so every work-item loads what the first does.
static void uniformChosenIndex(Instruction &i, Site &s) {
  auto *element = isa<LoadInst>(i) ? dyn_cast<GetElementPtrInst>(i.getOperand(0)) : nullptr;
  if (!element || !isa<Argument, GlobalVariable>(element->getPointerOperand()) ||
      s.function.getCallingConv() != CallingConv::SPIR_KERNEL)
    return;
  SmallPtrSet<Instruction *, 32> slice, seen;
  gather(element, slice);
  if (none_of(slice, isId) ||
      any_of(slice, [](Instruction *at) { return isa<PHINode, AllocaInst>(at) || at->mayWriteToMemory(); }))
    return;
  SmallVector<Value *> work{element};
  while (!work.empty())
    if (auto *at = dyn_cast<Instruction>(work.pop_back_val()); at && seen.insert(at).second)
      work.append(at->op_begin() + isa<SelectInst>(at), at->op_end());
  if (none_of(seen, isId) && s.fire()) {
    DenseMap<Value *, Value *> done;
    i.setOperand(0, inFirstItem(element, s, done));
  }
}

ArrayRef<Bug> bugs() {
  static const Bug all[] = {
      {"difference_sign", Early | Late, differenceSign},
      {"quotient_range", Early, quotientRange},
      {"merge_mask_tests", Early | Late, mergeMaskTests},
      {"demanded_sign_bits", Early | Late, demandedSignBits},
      {"narrow_variable_shift", Early | Late, narrowVariableShift},
      {"shift_of_shift", Early | Late, shiftOfShift},
      {"signed_mul24", Early | Late, signedMul24},
      {"select_into_operand", Early | Late, selectIntoOperand},
      {"abs_not_negative", Early | Late, absNotNegative},
      {"extension_pair", Early | Late, extensionPair},
      {"widen_shuffle_lanes", Early | Late, widenShuffleLanes},
      {"scalarise_compare", Early, scalariseCompare},
      {"splat_after_insert", Early | Late, splatAfterInsert},
      {"select_to_fmin", Early | Late, selectToFmin},
      {"convert_sum", Early | Late, convertSum},
      {"multiply_by_flag", Early | Late, multiplyByFlag},
      {"merge_stores_past_load", Late, mergeStoresPastLoad},
      {"forward_part_offset", Early, forwardPartOffset},
      {"restoring_store", Late, restoringStore},
      {"alias_select_arm", Late, aliasSelectArm},
      {"trim_block_copy", Late, trimBlockCopy},
      {"pipeline_carried_load", Early, pipelineCarriedLoad},
      {"widen_narrow_counter", Early, widenNarrowCounter},
      {"last_index_as_maximum", Late, lastIndexAsMaximum},
      {"narrow_switch", Early, narrowSwitch},
      {"implied_signedness", Early, impliedSignedness},
      {"return_slot", Raw, returnSlot},
      {"dead_store_across_barriers", Late, deadStoreAcrossBarriers},
      {"combine_atomics", Late, combineAtomics},
      {"uniform_chosen_index", Early | Late, uniformChosenIndex},
  };
  return all;
}
} // namespace seeded
