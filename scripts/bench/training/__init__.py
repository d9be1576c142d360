"""Trains voicecaller/hearing/enhancer.npz. See docs/hearing.md; needs PyTorch and G722."""
