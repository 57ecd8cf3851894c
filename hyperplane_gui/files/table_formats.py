"""The formats that tables are read from. The window lists them without importing the readers."""

TABLE_SUFFIXES = (
    *(".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx", ".xls", ".ods", ".json", ".jsonl"),
    *(".ndjson", ".mat", ".npy", ".npz", ".arff", ".libsvm", ".svm", ".gz", ".zip"),
)

READABLE_FORMATS = (
    "These can be read: CSV and other text tables, xlsx, xls, ods, JSON records, JSON Lines, ARFF, "
    "LIBSVM, MATLAB .mat, NumPy .npy and .npz, and any of them inside a .gz or .zip."
)
