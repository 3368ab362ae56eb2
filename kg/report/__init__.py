"""`kg report`: the tables and figures of a bibliometric paper, as one page or as a workbook."""
