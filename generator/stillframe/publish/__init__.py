"""Files → the site folder, the preview server, snapshots."""
