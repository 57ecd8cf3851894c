"""The SVM with a kernel. Its start only saves time: the answer is the same from any."""

from dataclasses import replace

from hyperplane_gui.errors import Progress
from hyperplane_gui.maths.classifier.kernel import KernelSamples
from hyperplane_gui.maths.learners import svm
from hyperplane_gui.maths.learners.captions import Caption, weights_phrase
from hyperplane_gui.maths.learners.svm import SvmRun
from hyperplane_gui.maths.notation import number
from hyperplane_gui.maths.training.run import Step
from hyperplane_gui.maths.training.settings import Settings


def _extend(run: SvmRun, updates: float, progress: Progress) -> SvmRun:
    from hyperplane_gui.maths.solvers.kernel_svm import fit_kernel_svm

    assert isinstance(run.samples, KernelSamples)
    fit = fit_kernel_svm(run.samples, run.settings.C, run.settings.bias, run.start, progress)
    return replace(run.with_answer(fit.weights), multipliers=fit.alpha, C=fit.C)


def _rule(settings: Settings) -> str:
    if settings.C is None:
        return "It looks for the widest margin, and takes a soft one if it finds none."
    return svm.LEARNER.rule(settings)


def _update_caption(run: SvmRun, step: Step) -> Caption:
    answer = f"It ends at {weights_phrase(run, step.after)}."
    return Caption("The SVM goes straight to its answer.", (answer,))


def _verdict(run: SvmRun, separability: object) -> Caption:
    caption = svm.LEARNER.verdict(run, None)
    if run.C is None:
        where = "in the kernel's feature space"
        return caption._replace(headline=f"{caption.headline.removesuffix('.')}, {where}.")
    if run.settings.C is None:
        # The data may be separable, by a margin that is too narrow to compute.
        headline = f"A soft margin with C = {number(run.C)}: no hard margin was found."
        return caption._replace(headline=headline)
    return caption


LEARNER = replace(
    svm.LEARNER,
    title="Kernel SVM",
    extend=_extend,
    warm_start=True,
    rule=_rule,
    update_caption=_update_caption,
    verdict=_verdict,
)
