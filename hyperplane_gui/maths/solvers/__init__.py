"""The optimisers behind logistic and softmax regression, the SVM, least squares and LDA."""
