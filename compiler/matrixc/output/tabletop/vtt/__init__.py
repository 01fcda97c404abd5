"""The format of VirtualTabletop.io."""
