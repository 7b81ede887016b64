class Member
  def can_invite
    :maybe
  end

  def can_invite?
    true
  end

  def is_banned?
    false
  end

  def expel!
    nil
  end
end
