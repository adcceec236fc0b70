//! Going through what is inside an animation.

use super::{NodeId, Tree};

/// Steps through a subtree without borrowing the tree. The animation that it has just given may be removed.
pub struct Walk {
    top: NodeId,
    next: Option<NodeId>,
}

impl Walk {
    pub(super) fn new(tree: &Tree, top: NodeId) -> Self {
        Self { top, next: Some(first_inside(tree, top)) }
    }

    /// It leaves out what is inside the animation.
    pub fn only(id: NodeId) -> Self {
        Self { top: id, next: Some(id) }
    }

    #[inline]
    pub fn next(&mut self, tree: &Tree) -> Option<NodeId> {
        let id = self.next?;
        self.next = tree[id].parent.filter(|_| id != self.top).map(|parent| {
            let siblings = &tree.children[tree[parent].timeline().children];
            siblings.get(tree[id].slot as usize + 1).map_or(parent, |&sibling| first_inside(tree, sibling))
        });
        Some(id)
    }
}

fn first_inside(tree: &Tree, mut id: NodeId) -> NodeId {
    while let Some(&child) = tree.children(id).first() {
        id = child;
    }
    id
}
