//! A stage's account of what it may still spend.
//!
//! A stage cannot stop at the very moment when its turn's work is used up. It may overrun, and then
//! pays the debt out of later turns. It may also save up for one large step, such as building a
//! formula. Either way, it gets its share in the long run.

use crate::tuning::UNLIMITED;

/// What has been granted and not spent. The unit is the owner's: work, or steps of a search.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Credit {
    /// It is negative after an overrun.
    balance: i64,
}

impl Credit {
    pub fn new(balance: i64) -> Self {
        Self { balance }
    }

    pub fn balance(self) -> i64 {
        self.balance
    }

    /// For a search that counts its steps down by itself.
    pub fn balance_mut(&mut self) -> &mut i64 {
        &mut self.balance
    }

    pub fn is_positive(self) -> bool {
        self.balance > 0
    }

    pub fn covers(self, cost: i64) -> bool {
        self.balance >= cost
    }

    pub fn grant(&mut self, amount: i64) {
        self.balance = self.balance.saturating_add(amount).min(UNLIMITED);
    }

    /// Grants `amount` in place of what is left. A debt still has to be paid.
    pub fn renew(&mut self, amount: i64) {
        self.balance = self.balance.min(0) + amount;
    }

    pub fn charge(&mut self, cost: i64) {
        self.balance -= cost;
    }

    /// Sets the balance to zero, and returns what it was.
    pub fn take_all(&mut self) -> i64 {
        std::mem::take(&mut self.balance)
    }
}
