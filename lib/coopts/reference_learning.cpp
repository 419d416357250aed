#include "lemmata/coopts/learning_body.hpp"
#include "lemmata/numeric/real.hpp"

namespace lemmata::coopts {

template LearningRun<Real> learn(const LinearMdp<Real>&, const LearningSettings&, const Stream&,
                                 const Observers<Real>&);

}  // namespace lemmata::coopts
