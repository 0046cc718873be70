// ARGS: opt --split-input-file
func.func private @first()
// -----
func.func private @second(i33x)
// -----
func.func private @third()
